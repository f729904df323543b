export type ImageApi = object;
