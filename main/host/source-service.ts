import type { SourceApi } from './api/source';
import type { HostContext } from './context';

export function sourceService(_context: HostContext): SourceApi {
  return {};
}
