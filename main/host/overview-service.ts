import type { OverviewApi } from './api/overview';
import type { HostContext } from './context';

export function overviewService(_context: HostContext): OverviewApi {
  return {};
}
