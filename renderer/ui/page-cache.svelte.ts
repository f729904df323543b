import { LRUCache } from 'lru-cache';
import { messageOf } from '../../main/common/text';

/** Dragging a scrollbar passes over many pages, and only those still in sight are worth asking for. */
const MOST_IN_FLIGHT = 4;

interface Options<Page, Key extends number | string> {
  mostPages?: number;
  /** Its pages stand in until the new ones have come, so that rows are changed in place and are never blank. */
  earlier?: PageCache<Page, Key>;
}

/**
 * Pages that are fetched when first read. What reads one runs again when it arrives. Make a new cache to start afresh:
 * state that only `load` reads is not tracked.
 */
export class PageCache<Page, Key extends number | string = number> {
  /** Why the latest page failed. */
  error = $state<string>();

  private arrivals = $state(0);
  private readonly pages: LRUCache<Key, { page?: Page }>;
  private readonly standIns?: LRUCache<Key, { page?: Page }>;
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it changes while rendering, and nothing shows it
  private readonly inFlight = new Set<Key>();

  constructor(
    private readonly load: (key: Key) => Promise<Page>,
    { mostPages = 256, earlier }: Options<Page, Key> = {},
  ) {
    this.pages = new LRUCache({ max: mostPages });
    this.standIns = earlier?.pages.size ? earlier.pages : earlier?.standIns;
  }

  get(key: Key): Page | undefined {
    void this.arrivals;
    const entry = this.pages.get(key);
    if (!entry && !this.inFlight.has(key) && this.inFlight.size < MOST_IN_FLIGHT) void this.fetch(key);
    return (entry ?? this.standIns?.get(key))?.page;
  }

  private async fetch(key: Key): Promise<void> {
    this.inFlight.add(key);
    try {
      // Deferred, since state may not change while a template is being read.
      this.pages.set(key, { page: await Promise.resolve(key).then(this.load) });
    } catch (error) {
      this.pages.set(key, {});
      this.error = messageOf(error);
    }
    this.inFlight.delete(key);
    this.arrivals++;
  }
}

/** A PageCache for pages that are arrays of rows. */
export class PagedRows<Row> extends PageCache<readonly Row[]> {
  constructor(
    load: (start: number, count: number) => Promise<readonly Row[]>,
    private readonly pageSize = 128,
  ) {
    super((page) => load(page * pageSize, pageSize));
  }

  row(index: number): Row | undefined {
    return this.get(Math.floor(index / this.pageSize))?.[index % this.pageSize];
  }
}
