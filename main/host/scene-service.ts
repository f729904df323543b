import type { SceneApi } from './api/scene';
import type { HostContext } from './context';

export function sceneService(_context: HostContext): SceneApi {
  return {};
}
