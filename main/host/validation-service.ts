import type { ValidationApi } from './api/validation';
import type { HostContext } from './context';

export function validationService(_context: HostContext): ValidationApi {
  return {};
}
