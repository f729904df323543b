import { setImmediate } from 'node:timers/promises';
import { childPointer } from '../../asset/pointer';

/** Values to visit before letting the host answer other requests. */
const SLICE = 20_000;

export function isContainer(value: unknown): value is Record<string | number, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Tests one member of an object or array. `parent` is the pointer of that container. */
export type Matcher = (key: string | number, value: unknown, parent: string) => boolean;

/** The pointers of the first members that match, the shallowest first. An abort gives those found so far. */
export async function findMembers(
  root: unknown,
  matches: Matcher,
  limit: number,
  signal: AbortSignal,
): Promise<string[]> {
  const found: string[] = [];
  const queue = isContainer(root) ? [{ pointer: '', container: root }] : [];
  let visited = 0;
  for (const { pointer, container } of queue) {
    for (const key of Array.isArray(container) ? container.keys() : Object.keys(container)) {
      const value = container[key];
      if (matches(key, value, pointer)) found.push(childPointer(pointer, key));
      if (isContainer(value)) queue.push({ pointer: childPointer(pointer, key), container: value });
      if (++visited % SLICE === 0) await setImmediate();
      if (found.length >= limit || signal.aborted) return found;
    }
  }
  return found;
}
