export type TableApi = object;
