export type TreeApi = object;
