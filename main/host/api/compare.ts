export type CompareApi = object;
