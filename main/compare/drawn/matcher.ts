import { both, other, SIDES, type Both, type SideIndex } from '../../common/both';
import { groupBy } from '../../common/group';
import { diagonalOf } from '../../math/box';
import { IDENTITY, type Matrix } from '../../math/matrix';
import type { Context } from '../context';
import { sameGeometry } from '../geometry/primitive';
import { between, boxMisfit, invert, multiply, scaleOf, shiftBetween } from '../geometry/space';
import { entryOf } from '../lists';
import { LOSSY } from '../tolerance';
import { bestFit, fitAt, type Fit } from './alignment';
import { perfectContact, type Contact, type Move } from './contact';
import { distanceLimits, moveLimits } from './limits';
import type { LinkMeter } from './link-meter';
import { Links, type MatchedFlags } from './links';
import { matchByPlace, matchMoved, type Likeness } from './match-elements';
import { neighbourhoodsOf } from './neighbourhoods';
import { IN_PLACE, likenessOf, pairPieces } from './pair-pieces';
import { DEFAULT_SCENE, type Piece } from './pieces';
import { Prober, type Strays } from './probe';
import { Soup } from './soup';
import { surfaceOf, type Surface } from './surface';

/** A mesh that is drawn more often than this is measured once against its counterpart, and not against the whole scene. */
const FEW_COPIES = 8;
/** A move by no more than this share of a piece's size cannot have turned it onto itself. */
const NUDGE = 0.1;

/** Two pieces that were compared to the end, so that their other copies need not be. */
interface Precedent {
  contact: Contact;
  strays: Strays[];
  /** From the stored vertices of B into those of A. */
  relative: Matrix;
}

/** Finds what stands for each piece on the other side, and measures it there. */
export class SurfaceMatcher {
  readonly contacts: Contact[] = [];
  readonly strays: Strays[] = [];

  private readonly precedents = new Map<Piece['outline'], Precedent[]>();
  /** Pieces that need no more work. */
  private readonly settled = new Set<Piece>();
  private readonly flags: MatchedFlags = new Map();
  private readonly alike: (pieces: Both<Piece>) => boolean;
  private readonly alikeSurfaces: Likeness = ([a, b]) => this.alike([a.piece, b.piece]);

  /** `cell` is the area that one probe stands for, at most. */
  constructor(
    private readonly context: Context,
    private readonly meter: LinkMeter,
    private readonly cell: number,
  ) {
    this.alike = likenessOf(context);
  }

  /** `onPair` is told of each step of the work. */
  async matchGroup(pieces: Both<Piece[]>, onPair: () => void): Promise<void> {
    const pairs = pairPieces(pieces, this.alike);
    const copies = groupBy(pairs, ([a]) => a.outline);
    for (const list of copies.values()) {
      // The largest copy comes first, since it shows the most of any error.
      if (list.length > 1) list.sort(([p], [q]) => scaleOf(q.draw.world) - scaleOf(p.draw.world));
      for (const pair of list) {
        onPair();
        await this.matchPair(pair, list.length > FEW_COPIES);
      }
    }
    for (const side of SIDES) await this.matchRest(side, pieces);
  }

  private async matchPair(pieces: Both<Piece>, isRepeated: boolean): Promise<void> {
    const [a, b] = pieces;
    const isRigid = !a.deforms && !b.deforms;
    const precedent = isRigid
      ? this.precedents.get(a.outline)?.find(({ contact }) => contact.pieces[1].outline === b.outline)
      : undefined;
    if (precedent && this.follow(precedent, pieces, isRepeated)) return;

    const isTwin = isRigid && (await this.sameStoredData(pieces));
    if (isTwin && !this.meter.mayMove(pieces) && (await this.materialsAlike(pieces))) {
      if (this.follow({ contact: perfectContact(pieces), strays: [], relative: IDENTITY }, pieces)) return;
    }
    const fit =
      isTwin && a.owner === b.owner && a.owner >= 0 && this.moveOf(pieces, a.draw.world)
        ? await fitAt(this.context, await surfaceOf(this.context, a), b, a.draw.world)
        : await bestFit(this.context, pieces, isRepeated);
    if (fit) await this.adopt(fit, isRepeated);
  }

  private async sameStoredData([a, b]: Both<Piece>): Promise<boolean> {
    if (a.outline === b.outline) return true;
    const isLikely = a.outline.vertices === b.outline.vertices && !boxMisfit(a.outline.box, b.outline.box);
    return isLikely && sameGeometry(await a.load(), await b.load());
  }

  private async materialsAlike([a, b]: Both<Piece>): Promise<boolean> {
    for (const pair of this.meter.materials.of([a.source, b.source]))
      if (!(await this.meter.shader.comeOutAlike(pair))) return false;
    return true;
  }

  /** How B's piece is out of place, if `world` is what would put it where A has it. */
  private moveOf([a, b]: Both<Piece>, world: Matrix): Move | undefined {
    const distance = shiftBetween(b.outline.box, world, b.draw.world);
    const limits = distance ? moveLimits(this.context, a, b) : undefined;
    if (!limits || distance <= limits.allowed) return undefined;
    return { delta: multiply(b.draw.world, invert(world) ?? IDENTITY), distance, limits };
  }

  /** Takes two pieces to be another copy of what was measured before, and gives whether they can be. */
  private follow({ contact, strays, relative }: Precedent, pieces: Both<Piece>, isRepeated = false): boolean {
    const [a, b] = pieces;
    const world = multiply(a.draw.world, relative);
    const move = this.moveOf(pieces, world);
    // A thing that is symmetrical can be in its place under another transform. One of a crowd that is only nudged is not.
    const isNudged = isRepeated && move && move.distance <= NUDGE * diagonalOf(a.box);
    if (move && !isNudged && (a.owner !== b.owner || a.owner < 0) && boxMisfit(a.box, b.box) <= IN_PLACE) return false;
    const areaScale = a.area / contact.pieces[0].area || 1;
    this.contacts.push({ ...contact, pieces, area: contact.area * areaScale, areaScale, move });
    for (const stray of strays) this.strays.push({ ...stray, piece: pieces[stray.piece.side], areaScale });
    const { distances } = this.meter;
    for (const side of SIDES) {
      this.settled.add(pieces[side]);
      if (move) distances.searchAll(pieces[side], move.distance * 1.001 + move.limits.visible);
      else if (contact.measures.length || strays.length) distances.copy(pieces[side], contact.pieces[side]);
      else distances.uniform(pieces[side], shiftBetween(b.outline.box, world, b.draw.world));
    }
    return true;
  }

  /** Keeps the matches of a Fit, and settles its pieces unless the rest of them may lie on other pieces. */
  private async adopt({ links, link, flags, matched }: Fit, isRepeated: boolean): Promise<void> {
    const { surfaces } = link;
    const pieces = both((side) => surfaces[side].piece);
    const [a, b] = pieces;
    const move = this.moveOf(pieces, surfaces[1].world);
    const isComplete = (): boolean => surfaces.every((surface) => !links.unmatched(surface).length);
    if (!isComplete() && (matched >= 0.5 || a.owner === b.owner)) matchMoved(links, link);
    const standsAlone = surfaces[1].world !== b.draw.world || (isRepeated && matched >= 0.5) || isComplete();
    const strays = (standsAlone ? SIDES : []).flatMap((side) => {
      return this.prober(links, new Soup([surfaces[other(side)]])).probe(surfaces[side]) ?? [];
    });
    if (!link.matches.length && !link.probes.length && !standsAlone) return;

    const contact = { ...(await this.meter.measure(link)), move };
    this.contacts.push(contact);
    this.strays.push(...strays);
    for (const surface of surfaces) {
      const { piece } = surface;
      if (standsAlone) this.settled.add(piece);
      else this.flags.set(piece, flags.get(piece) as Uint8Array);
      if (move) this.meter.distances.searchAll(piece);
      else if (standsAlone) this.meter.distances.close(surface, link.limits.visible);
    }
    const relative = standsAlone && !a.deforms && !b.deforms && between(a.draw.world, surfaces[1].world);
    if (relative) entryOf(this.precedents, a.outline, () => []).push({ contact, strays, relative });
  }

  private prober(links: Links, soup: Soup): Prober {
    return new Prober(this.context, links, soup, this.meter.distances, this.alikeSurfaces, this.cell);
  }

  /** How far from a piece its corners are looked for. Each Link then has a limit of its own, which is no larger. */
  private reachOf(piece: Piece): number {
    const size = Math.max(this.context.diagonal, diagonalOf(piece.box));
    return Math.max(distanceLimits(this.context, piece, piece).visible, LOSSY.position * size);
  }

  /** Looks on the whole of the other side for what no single piece accounts for, as after joining or splitting. */
  private async matchRest(side: SideIndex, pieces: Both<Piece[]>): Promise<void> {
    const { context } = this;
    const open = pieces[side].filter((piece) => !this.settled.has(piece));
    for (const { seekers, neighbours } of neighbourhoodsOf(open, pieces[other(side)])) {
      const links = new Links(context, this.flags);
      const own: Surface[] = [];
      for (const piece of seekers) own.push(await surfaceOf(context, piece));
      const others: Surface[] = [];
      for (const piece of own.some((surface) => links.unmatched(surface).length) ? neighbours : []) {
        const surface = await surfaceOf(context, piece);
        if (this.settled.has(piece)) links.flagsOf(surface).fill(1);
        others.push(surface);
      }
      const soup = new Soup(others);
      for (const surface of side ? [] : own)
        matchByPlace(links, surface, soup, this.reachOf(surface.piece), this.alikeSurfaces);
      const prober = this.prober(links, soup);
      for (const surface of own) {
        const strays = prober.probe(surface);
        if (strays) this.strays.push(strays);
      }
      for (const link of links.all)
        if (link.matches.length + link.probes.length) this.contacts.push(await this.meter.measure(link));
      for (const surface of own) this.closeDistances(surface, others.length > 0 || !links.unmatched(surface).length);
    }
  }

  /** Only a search of the whole default scene is sure to have found the nearest place. */
  private closeDistances(surface: Surface, wasSearched: boolean): void {
    const { piece } = surface;
    const { distances } = this.meter;
    if (!wasSearched) distances.searchAll(piece);
    else distances.close(surface, piece.group === DEFAULT_SCENE ? Infinity : this.reachOf(piece));
  }
}
