import type { TableApi } from './api/table';
import type { HostContext } from './context';

export function tableService(_context: HostContext): TableApi {
  return {};
}
