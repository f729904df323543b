import { ExportCopy } from './export-copy';
import type { Stamps } from './stamps';

/** The last two exports of a file. By the time a change is seen the old bytes are gone, so each is copied on opening. */
export class ExportHistory {
  previous?: ExportCopy;
  private current?: Promise<ExportCopy | undefined>;

  /** Copies the export now in view, unless that has been done. */
  keep(stamps: Stamps): void {
    this.current ??= ExportCopy.take(stamps);
  }

  /** Call when a new export arrives. One that was never kept, being half written, does not displace the one before. */
  async advance(): Promise<void> {
    const { current } = this;
    if (!current) return;
    this.current = undefined;
    const copy = await current;
    this.previous?.release();
    this.previous = copy;
  }

  async discard(): Promise<void> {
    await this.advance();
    this.previous?.release();
    this.previous = undefined;
  }
}
