/** Where a VirtualList is scrolled to. Pass one from `Session.keep` to have it outlive the list. */
export class ScrollPosition {
  /** In rows, with a fraction. */
  top = $state(0);
  /** In pixels. */
  left = $state(0);
}
