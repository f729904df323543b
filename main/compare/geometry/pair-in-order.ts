import { sameBits } from '../lists';
import { elementCount, vertexCount, type Part } from './part';
import type { Ledger, Patch } from './surface';

export function sameTopology(a: Part, b: Part): boolean {
  return a.arity === b.arity && vertexCount(a) === vertexCount(b) && sameBits(a.corners, b.corners);
}

/** The Parts that have the same place in the list and the same indices on both sides. */
export function twinPatches({ surfaces }: Ledger): [Patch, Patch][] {
  return surfaces[0].patches.flatMap((a): [Patch, Patch][] => {
    const b = surfaces[1].patches[a.index];
    return b && sameTopology(a.part, b.part) ? [[a, b]] : [];
  });
}

/** Pairs the elements whose vertices agree row for row. That is nearly all of most re-exports, and needs no search. */
export function pairAgreeing(ledger: Ledger, [a, b]: [Patch, Patch]): void {
  const tally = ledger.tally(a, b);
  if (!tally.alike) return;
  const agrees = new Uint8Array(vertexCount(a.part));
  for (let vertex = 0; vertex < agrees.length; vertex++) agrees[vertex] = Number(tally.excess(vertex, vertex) <= 1);
  const { arity, corners } = a.part;
  for (let element = 0; element < elementCount(a.part); element++) {
    let agreeing = 0;
    for (let k = 0; k < arity; k++) agreeing += agrees[corners[element * arity + k] ?? 0] ?? 0;
    if (agreeing < arity) continue;
    take(ledger, a, b, element, true);
    tally.found[0]++;
    tally.found[1]++;
  }
}

/** With the same indices, an element that is found nowhere else is the one in the same place of the list, moved. */
export function pairMoved(ledger: Ledger, [a, b]: [Patch, Patch]): void {
  const [doneA, doneB] = [ledger.surfaces[0].done, ledger.surfaces[1].done];
  const count = elementCount(a.part);
  const open = (element: number): boolean => !doneA[a.firstElement + element];
  const moved = new Uint32Array(count).map((_, i) => i).filter(open);
  if (moved.some((element) => doneB[b.firstElement + element])) return;
  // Any two unindexed lists of one length have the same indices, so there the order must be borne out by the rest.
  const unindexed = vertexCount(a.part) === a.part.corners.length;
  const { position, reordered } = ledger.tally(a, b);
  const stayed = (vertex: number): boolean => position.error(vertex, vertex) <= position.limit;
  if (unindexed && (reordered || a.part.corners.filter(stayed).length * 2 <= a.part.corners.length)) return;
  for (const element of moved) take(ledger, a, b, element, false);
}

function take(ledger: Ledger, a: Patch, b: Patch, element: number, agree: boolean): void {
  const tally = ledger.tally(a, b);
  const { arity, corners } = a.part;
  for (let k = 0; k < arity; k++) {
    const vertex = corners[element * arity + k] ?? 0;
    ledger.record(tally, a, vertex, b, vertex, agree);
  }
  ledger.surfaces[0].done[a.firstElement + element] = 1;
  ledger.surfaces[1].done[b.firstElement + element] = 1;
}
