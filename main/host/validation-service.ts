import type { ValidationApi } from './api/validation';
import type { HostContext } from './context';

export function validationService(context: HostContext): ValidationApi {
  return {
    validationStart: () => undefined,
    validationNext: async () => {
      await context.asset;
      return { status: 'failed', progress: { fraction: 0, stage: '' }, failure: 'Not built yet.' };
    },
    validationCancel: () => undefined,
    validationReport: () => '',
  };
}
