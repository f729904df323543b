import { once } from 'node:events';
import { styleText } from 'node:util';
import type { OnProgress } from '../asset/progress';
import { messageOf, printable } from '../asset/text';

/** Waits while the pipe is full, so a long dump runs in constant memory. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function print(...lines: string[]): Promise<void> {
  return write(lines.map((line) => `${line}\n`).join(''));
}

/** One line. `JSON.stringify` leaves some control characters as they are, and their escapes mean the same. */
export function printJson(value: unknown): Promise<void> {
  return print(printable(JSON.stringify(value)));
}

/** Text that is safe for a terminal, and coloured on one. */
export function styled(style: Parameters<typeof styleText>[0] | undefined, text: string): string {
  return style && process.stdout.isTTY && process.stdout.hasColors()
    ? styleText(style, printable(text))
    : printable(text);
}

/** Pads cells into columns that are safe for a terminal. Columns listed in `right` are aligned right. */
export function aligned(rows: readonly string[][], right: readonly number[] = []): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  const pad = (cell: string, i: number): string =>
    right.includes(i) ? cell.padStart(widths[i] ?? 0) : cell.padEnd(widths[i] ?? 0);
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}

/** Runs work with a line of progress on standard error, shown on a terminal once the work proves long. */
export async function withProgress<T>(work: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  const show = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text.slice(0, process.stderr.columns - 1)}`);
  };
  let next = performance.now() + 400;
  try {
    return await work(({ fraction, stage }) => {
      if (performance.now() < next) return;
      next = performance.now() + 100;
      show(`${Math.floor(fraction * 100)}% ${printable(stage)}`);
    });
  } finally {
    show('');
  }
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

export const COULD_NOT_RUN = 2;

/** Says why in one line, and sets the exit code. */
export function fail(error: unknown): void {
  process.stderr.write(`glbscope: ${printable(messageOf(error))}\n`);
  process.exitCode = COULD_NOT_RUN;
}
