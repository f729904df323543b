import type { ImageApi } from './api/image';
import type { HostContext } from './context';

export function imageService(_context: HostContext): ImageApi {
  return {};
}
