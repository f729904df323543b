import { both, type Both, type SideIndex } from '../../asset/both';
import { memoize } from '../../asset/lazy';
import type { Context } from '../context';
import {
  alongSlant,
  boxMisfit,
  centreOf,
  columnLength,
  IDENTITY,
  isEmpty,
  magnitudeOf,
  scaleOf,
  unionOf,
} from '../geometry/space';
import type { LaidNode } from '../layout';
import type { Side } from '../side';
import { fingerprint, flatten, without } from '../values';
import type { CostRule } from './pairing';

/** Below this cost two nodes have one name and hold the same thing in the same place. */
const CLOSE = 0.1;

/** Small numbers that stand for what a node is like. Equal numbers mean equal traits, on either side. */
interface Traits {
  /** Its mesh, materials and role, roughly. */
  look: number;
  transform: number;
  /** Its name, its look and all that is below it. */
  contents: number;
}

/** Rounded, so that noise seldom changes it. When it does, the node is matched by cost instead. */
function rough(values: readonly number[], size: number): string {
  const step = 2 ** Math.round(Math.log2(size || 1) - 13);
  let text = String(step);
  for (const value of values) text += ` ${Math.round(value / step)}`;
  return text;
}

function meshLooks(side: Side): (mesh: number) => string {
  const material = memoize((index: number | undefined) =>
    fingerprint(side, flatten(side, '/materials/0', side.gltf.materials?.[index ?? -1] ?? {})),
  );
  return memoize((mesh) => {
    const outline = side.meshes[mesh];
    if (!outline) return '';
    const materials = side.gltf.meshes?.[mesh]?.primitives.map((primitive) => material(primitive.material));
    return `${side.name('mesh', mesh)} ${outline.elements} ${rough(outline.box, magnitudeOf(outline.box))} ${materials?.sort().join()}`;
  });
}

function traitsOf(context: Context, index: SideIndex, intern: (text: string) => number): Traits[] {
  const [side, { nodes, order }] = [context.sides[index], context.layouts[index]];
  const meshLook = meshLooks(side);
  const traits: Traits[] = [];
  for (const at of order.toReversed()) {
    const { source, local, animated, passive } = nodes[at] as LaidNode;
    const { name = '', children = [], mesh = -1, camera, extras, extensions } = source;
    const notes =
      (extras ?? extensions) === undefined
        ? ''
        : fingerprint(
            side,
            flatten(side, '/nodes/0', without({ extras, extensions }, [], ['EXT_mesh_gpu_instancing'])),
          );
    const look = intern(`${meshLook(mesh)} ${camera !== undefined} ${animated}  ${passive}  ${notes}`);
    const transform = intern(
      `${rough(local.slice(0, 11), scaleOf(local))} ${rough(local.slice(12, 15), columnLength(local, 3))}`,
    );
    const below = children.map((child) => `${traits[child]?.contents}@${traits[child]?.transform}`);
    traits[at] = { look, transform, contents: intern(`${name}\0${look} ${below.sort().join()}`) };
  }
  return traits;
}

class NodeMatcher {
  private readonly traits: Both<Traits[]>;
  private readonly pairing;
  /** How many of the pairs have had their children matched. */
  private visited = 0;

  constructor(private readonly context: Context) {
    this.pairing = context.pairings.node;
    let count = 0;
    const intern = memoize<string, number>(() => count++);
    this.traits = both((side) => traitsOf(context, side, intern));
  }

  run(): void {
    const { pairing } = this;
    const roots = both((side) => this.context.layouts[side].roots);
    this.matchSiblings(roots, false);
    this.descend(false);
    // What is left has a new parent, or has been edited.
    pairing.byCost(this.rule(false));
    pairing.byUniqueKey(this.own);
    this.descend(false);
    this.matchParents();
    this.visited = 0;
    this.matchSiblings(roots, true);
    this.descend(true);
    for (const namesakes of pairing.groups(this.name)) pairing.byCost(this.rule(true), namesakes);
    pairing.byUniqueKey((side, node) => (this.node(side, node).draws.length ? this.trait(side, node).look : ''));
    this.descend(true);
  }

  private readonly name = (side: SideIndex, node: number): string => this.context.sides[side].name('node', node);

  /** What a node is, whatever it holds. A bare group at its parent's origin is nothing but that. */
  private readonly own = (side: SideIndex, node: number): string => {
    const { plain, local, draws } = this.node(side, node);
    const { look, transform } = this.trait(side, node);
    return plain && local === IDENTITY && !draws.length ? '' : `${this.name(side, node)}\0${look}@${transform}`;
  };

  private node(side: SideIndex, index: number): LaidNode {
    return this.context.layouts[side].nodes[index] as LaidNode;
  }

  private trait(side: SideIndex, index: number): Traits {
    return this.traits[side][index] as Traits;
  }

  private descend(loose: boolean): void {
    for (; this.visited < this.pairing.pairs.length; this.visited++) {
      const pair = this.pairing.pairs[this.visited] as Both<number>;
      const children = both((side) => this.node(side, pair[side]).source.children ?? []);
      if (children[0].length && children[1].length) this.matchSiblings(children, loose);
    }
  }

  private matchSiblings(siblings: Both<readonly number[]>, loose: boolean): void {
    const { pairing } = this;
    if (loose) {
      for (const namesakes of pairing.groups(this.name, siblings)) pairing.byCost(this.rule(true), namesakes);
      pairing.byCost(this.rule(true), siblings);
      return;
    }
    pairing.byKey((side, node) => `${this.trait(side, node).contents}@${this.trait(side, node).transform}`, siblings);
    pairing.byUniqueKey(this.own, siblings);
    pairing.byCost(this.rule(false), siblings);
    pairing.byUniqueKey((side, node) => this.trait(side, node).contents, siblings);
  }

  /** A group that was renamed or moved is known by its children. */
  private matchParents(): void {
    const votes = this.pairing.pairs.map((pair) => both((side) => this.node(side, pair[side]).parent));
    const plain = (side: SideIndex, node: number): boolean => this.node(side, node).plain;
    this.pairing.byVotes(votes.filter(([a, b]) => a >= 0 && b >= 0 && plain(0, a) === plain(1, b)));
  }

  private rule(loose: boolean): CostRule {
    return {
      place: (side, index) => {
        const { box, world } = this.node(side, index);
        return alongSlant(isEmpty(box) ? world.slice(12) : centreOf(box));
      },
      cost: (a, b) => this.cost(a, b, loose),
    };
  }

  private cost(indexA: number, indexB: number, loose: boolean): number {
    const [a, b] = [this.node(0, indexA), this.node(1, indexB)];
    const [nameA, nameB] = [this.name(0, indexA), this.name(1, indexB)];
    if ((nameA !== nameB && !loose) || (isEmpty(a.box) !== isEmpty(b.box) && !(nameA && nameA === nameB)))
      return Infinity;
    const size = this.context.diagonal || 1;
    const apart = columnLength(a.world, 3, b.world);
    const gap = isEmpty(a.box) && isEmpty(b.box) ? Math.min(1, (apart / size) * 100) : boxMisfit(a.box, b.box);
    const content = gap + Math.abs(a.elements - b.elements) / (Math.max(a.elements, b.elements) || 1);
    if (content > CLOSE && !loose) return Infinity;

    const [traitsA, traitsB] = [this.trait(0, indexA), this.trait(1, indexB)];
    const sameLook = traitsA.look === traitsB.look;
    const sameTransform = traitsA.transform === traitsB.transform;
    // Under another name, a node must be borne out by what it holds, or else by its place and its role.
    const borneOut = isEmpty(a.box)
      ? sameLook && (sameTransform || gap < CLOSE)
      : content < CLOSE || (sameLook && a.draws.length > 0);
    if (nameA !== nameB && !borneOut) return Infinity;
    const own =
      a.draws.length && b.draws.length
        ? boxMisfit(unionOf(a.draws), unionOf(b.draws))
        : Number(a.draws.length !== b.draws.length);
    const ties =
      own +
      Number(!sameLook) +
      Number(!sameTransform) +
      Number(traitsA.contents !== traitsB.contents) +
      Number(a.animated !== b.animated) * 20;
    const looks = loose ? Number(!sameLook) + Number(!sameTransform) / 2 : 0;
    return Number(nameA !== nameB) * 2 + content + looks + ties * 1e-3 + (apart / (apart + size)) * 1e-3;
  }
}

/** Pairs nodes by name, then by place in the hierarchy and by content, and never by index. */
export function matchNodes(context: Context): void {
  const { pairings, sides } = context;
  // Most files give each node a name of its own, and then nothing more need be worked out.
  pairings.node.byUniqueKey((side, node) => sides[side].name('node', node));
  if (pairings.node.alone().every((nodes) => nodes.length)) new NodeMatcher(context).run();
}
