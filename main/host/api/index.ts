import type { AssetApi } from './asset';

/** Every request that the window can make of a host. Each answers or rejects. */
export type HostApi = AssetApi;

export type { AssetApi };
