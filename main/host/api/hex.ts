export type HexApi = object;
