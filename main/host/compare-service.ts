import type { CompareApi } from './api/compare';
import type { HostContext } from './context';

export function compareService(_context: HostContext): CompareApi {
  return {};
}
