export type SourceApi = object;
