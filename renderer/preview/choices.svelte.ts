import { Clock } from './clock.svelte';
import { DEFAULT_SETTINGS } from './protocol';
import { Rig } from './rig.svelte';

/** All that the user has chosen in a file's preview. The Session keeps it across reloads and unmounting. */
export class Choices {
  readonly rig = new Rig();
  readonly clock = new Clock();
  settings = $state(structuredClone(DEFAULT_SETTINGS));
  /** Empty for the default Scene. */
  view = $state('');
  scene = $state<number>();
  variant = $state<number>();
  morphsOpen = $state(false);
  curveOpen = $state(false);

  /** Shows another Scene, in which the node numbers that were chosen mean something else. */
  showView(view: string): void {
    if (view === this.view) return;
    [this.view, this.scene, this.variant] = [view, undefined, undefined];
    Object.assign(this.settings, { hidden: [], isolated: undefined, camera: undefined, joint: undefined, weights: {} });
  }
}
