import type { AssetApi } from './api/asset';
import type { HostContext } from './context';

export function assetService({ asset }: HostContext): AssetApi {
  return {
    opened: () => asset.then(({ info, findings }) => ({ info, findings })),
    resolve: async (address) => (await asset).resolve(address),
    describe: async (selection) => (await asset).describe(selection),
    summary: async () => (await asset).summary(true),
  };
}
