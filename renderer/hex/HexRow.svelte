<script lang="ts">
  import type { ByteRange } from '../../main/asset/address';
  import { printable } from '../../main/asset/text';
  import type { HexPage } from '../../main/host/api/hex';
  import { glyph, hexDigits } from './bytes';
  import { kindColor, shadeOf } from './region-color';

  interface Props {
    start: number;
    columns: number;
    digits: number;
    page: HexPage | undefined;
    /** Where the row starts in its page. */
    within: number;
    range: ByteRange | undefined;
    cursor: number;
    cursorId: string;
    /** Names the regions that run on from above, as well as those that start here. */
    isTop: boolean;
  }

  const { start, columns, digits, page, within, range, cursor, cursorId, isTop }: Props = $props();

  const cells = $derived(
    Array.from(page?.bytes.subarray(within, within + columns) ?? [], (byte, i) => {
      const owner = page?.owners[within + i] ?? -1;
      const region = page?.regions[owner];
      const style = region && `--kind: ${kindColor(region)}; --shade: ${shadeOf(region)}`;
      return { byte, offset: start + i, region, style, edge: i > 0 && owner !== page?.owners[within + i - 1] };
    }),
  );
  const named = $derived(
    [...new Set(cells.flatMap(({ region }) => region ?? []))].filter((region) => isTop || region.start >= start),
  );

  const isLit = (offset: number): boolean => !!range && offset >= range.start && offset < range.start + range.length;
</script>

<div class={['row', { long: range && range.length > 64 }]} role="row" style:--columns={columns}>
  <span class="offset" role="rowheader">{hexDigits(start, digits)}</span>
  <span class="hex">
    {#each cells as { byte, offset, region, style, edge } (offset)}
      <span
        role="gridcell"
        id={offset === cursor ? cursorId : undefined}
        class={{ lit: isLit(offset), cursor: offset === cursor, edge }}
        aria-selected={isLit(offset)}
        data-offset={offset}
        title={region?.label}
        {style}
      >
        {hexDigits(byte)}
      </span>
    {/each}
  </span>
  <span class="text" aria-hidden="true">
    {#each cells as { byte, offset, style } (offset)}
      <span class={{ lit: isLit(offset), cursor: offset === cursor }} data-offset={offset} {style}>{glyph(byte)}</span>
    {/each}
  </span>
  <span class="names ellipsis" role="gridcell" title={named.map(({ label }) => label).join('\n')}>
    {#each named as region (region)}<span style:color={kindColor(region)}>{printable(region.label)}</span>{/each}
  </span>
</div>

<style>
  .row {
    display: flex;
    gap: var(--space-2);
    padding-left: var(--space-2);
    font-family: var(--font-mono);
    font-size: var(--text-small);
    cursor: default;
    user-select: none;
  }

  .offset {
    color: var(--text-muted);
  }

  .hex,
  .text {
    display: grid;
    flex: none;
    text-align: center;
    white-space: pre;
  }

  .hex {
    grid-template-columns: repeat(var(--columns), 19px);
  }

  .text {
    grid-template-columns: repeat(var(--columns), 7px);
  }

  [data-offset] {
    background: color-mix(in srgb, var(--kind, var(--bg)) calc(8% + var(--shade, 0) * 6%), var(--bg));
  }

  .edge {
    box-shadow: inset 1px 0 var(--bg);
  }

  .lit {
    background: color-mix(in srgb, var(--kind, var(--accent)) calc(100% - var(--shade, 0) * 8%), var(--text));
    color: var(--bg);
  }

  /* A screenful of solid colour would be glaring. */
  .long .lit {
    background: color-mix(in srgb, var(--kind, var(--accent)) calc(32% + var(--shade, 0) * 3%), var(--bg));
    color: var(--text);
    font-weight: 600;
  }

  .cursor {
    box-shadow:
      inset 0 0 0 1px var(--text),
      inset 0 0 0 2px var(--bg);
  }

  .text .cursor {
    box-shadow: inset 0 -2px var(--text);
  }

  .names {
    flex: 1;
    font-family: var(--font);
  }

  .names span {
    margin-right: var(--space-2);
  }
</style>
