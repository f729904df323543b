export type ValidationApi = object;
