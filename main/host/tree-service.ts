import type { TreeApi } from './api/tree';
import type { HostContext } from './context';

export function treeService(_context: HostContext): TreeApi {
  return {};
}
