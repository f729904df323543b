export type Channels = 'rgba' | 'rgb' | 0 | 1 | 2 | 3;

export interface Point {
  u: number;
  v: number;
}

/** How an image is being looked at. It is in texture coordinates, so images of any size can share one. */
export class Lens {
  /** As a multiple of the size at which the image just fits. */
  zoom = $state(1);
  /** What is at the centre. */
  center = $state.raw<Point>({ u: 0.5, v: 0.5 });
  channels = $state<Channels>('rgba');
  showUv = $state(false);
  /** The pixel whose value is shown. */
  probe = $state.raw<Point>();

  fit(): void {
    this.zoom = 1;
    this.center = { u: 0.5, v: 0.5 };
  }

  panTo(u: number, v: number): void {
    this.center = { u: Math.max(0, Math.min(1, u)), v: Math.max(0, Math.min(1, v)) };
  }

  /** Keeps `fixed` where it is on screen. */
  zoomTo(zoom: number, fixed = this.center): void {
    const shrink = this.zoom / zoom;
    this.zoom = zoom;
    this.panTo(fixed.u + (this.center.u - fixed.u) * shrink, fixed.v + (this.center.v - fixed.v) * shrink);
  }
}
