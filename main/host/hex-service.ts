import type { HexApi } from './api/hex';
import type { HostContext } from './context';

export function hexService(_context: HostContext): HexApi {
  return {};
}
