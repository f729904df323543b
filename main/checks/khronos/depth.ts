import { items, whole } from '../data/untrusted';

/** Khronos climbs from every node to its root, and descends by recursion. Past these it takes minutes, or overflows. */
const MOST_STEPS = 50_000_000;
const MOST_LEVELS = 3000;

/** Why the nodes are more than Khronos can walk, if they are. */
export function hierarchyLimit(json: unknown): string | undefined {
  const nodes = items(json, 'nodes');
  if (nodes.length <= MOST_LEVELS) return undefined;
  const children = nodes.map((node) => items(node, 'children').map((child) => whole(child)));
  const below = new Set(children.flat());
  const depths = new Map([...nodes.keys()].filter((node) => !below.has(node)).map((root) => [root, 0]));
  let [steps, deepest] = [0, 0];
  for (const [node, depth] of depths) {
    [steps, deepest] = [steps + depth, depth];
    for (const child of children[node] ?? []) if (children[child] && !depths.has(child)) depths.set(child, depth + 1);
  }
  // What no root reaches lies in or under a cycle.
  const cyclic = nodes.length - depths.size;
  if (cyclic > MOST_LEVELS) return `${cyclic} nodes lie in cycles`;
  return deepest > MOST_LEVELS || steps > MOST_STEPS ? `the nodes are nested ${deepest} deep` : undefined;
}
