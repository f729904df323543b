/** Reads and points at bytes in a hex view, where one cell holds a run of them. */
import { expect } from '@playwright/test';

const runsIn = (cells) =>
  cells.evaluateAll((all) =>
    all.map((cell) => ({ offset: Number(cell.dataset.offset), bytes: cell.textContent.split(' ') })),
  );

export const byteCells = (hex) => hex.locator('[role=gridcell][data-offset]');

/** Polls the lit bytes that are in sight: where they `start` and `end`, their `length`, and their `text`. */
export function expectLit(hex, message) {
  return expect.poll(async () => {
    const runs = await runsIn(hex.getByRole('gridcell', { selected: true }));
    const bytes = runs.flatMap((run) => run.bytes);
    const end = runs.length ? runs.at(-1).offset + runs.at(-1).bytes.length : undefined;
    return { start: runs[0]?.offset, end, length: bytes.length, text: bytes.join(' ') };
  }, message);
}

/** Where the browser has put a byte's two digits on the page. */
export async function placeOfByte(hex, offset) {
  const find = () =>
    byteCells(hex).evaluateAll((cells, offset) => {
      const cell = cells.findLast(({ dataset }) => Number(dataset.offset) <= offset);
      const at = 3 * (offset - cell?.dataset.offset);
      if (!(at < cell?.textContent.length)) return undefined;
      const digits = new Range();
      digits.setStart(cell.firstChild, at);
      digits.setEnd(cell.firstChild, at + 2);
      const { x, y, width, height } = digits.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, offset);
  await expect.poll(find).toBeDefined();
  return find();
}

export async function clickByte(hex, offset) {
  await hex.page().mouse.click(...(await placeOfByte(hex, offset)));
}
