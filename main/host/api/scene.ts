export type SceneApi = object;
