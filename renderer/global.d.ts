import type { Shell } from '../electron/bridge';

declare global {
  interface Window {
    shell: Shell;
  }
}
