/** Lays each difference in what is drawn on the object that was edited. */
import { ELEMENTS } from '../geometry/primitive';
import { mat4 } from 'gl-matrix';
import { both, other, type Both } from '../../common/both';
import { groupBy } from '../../common/group';
import { formatCount, formatNumber, plural } from '../../common/text';
import { centreOf } from '../../math/box';
import type { Context } from '../context';
import type { Drawn } from '../drawn';
import type { Contact } from '../drawn/contact';
import { UNSEEN } from '../drawn/measure';
import { vertexAddress, type Piece } from '../drawn/pieces';
import { placesOf } from '../findings';
import { scaleOf, shearOf } from '../geometry/space';
import type { Features } from '../objects/features';
import type { MaterialUses, MaterialValues } from '../objects/materials';
import { angleBetween, decompose, degrees, type NodeTransforms } from '../objects/transforms';
import type { Difference } from '../report';
import { formatError } from '../words';
import { Charges } from './charges';
import { Culprits, type Culprit } from './culprits';
import { contactFaults, hasCollapsed, type Fault } from './faults';
import { Losses } from './losses';

/** Axes that are further than this from square, as a cosine, are sheared. */
const LEAST_SHEAR = 1e-3;
/** How much it shows that a whole surface is drawn in another way, as with another index of refraction, is not measured. */
const GENERAL_CONTRAST = 0.2;

const ASPECT_OF_TOPIC = {
  place: 'look',
  direction: 'look',
  attribute: 'look',
  material: 'look',
  deformation: 'motion',
  undrawn: 'data',
} as const;

function lostShear(a: Piece, b: Piece | undefined): Difference[] {
  const isLost =
    a.draw.skin === undefined && b && shearOf(a.draw.world) > LEAST_SHEAR && shearOf(b.draw.world) < LEAST_SHEAR;
  return isLost ? [{ property: 'shear', message: 'its transforms shear it in A, and not in B' }] : [];
}

export class Explainer {
  private readonly culprits: Culprits;
  private readonly charges: Charges;
  private readonly losses: Losses;

  constructor(
    private readonly context: Context,
    private readonly drawn: Drawn,
    transforms: NodeTransforms,
    features: Features | undefined,
  ) {
    this.culprits = new Culprits(context, transforms);
    this.charges = new Charges(context, drawn.area, features);
    this.losses = new Losses(context, drawn, this.culprits, this.charges);
  }

  explain(uses: MaterialUses, values: MaterialValues): void {
    const { context, drawn, losses } = this;
    this.chargeMoves();
    losses.charge();
    this.chargeStrays();
    const torn = new Set(
      [...losses.torn].flatMap(([piece, { measure }]) =>
        measure.max > measure.quantity.limits.visible ? [piece] : [],
      ),
    );
    for (const fault of contactFaults(context, drawn, new Set([...torn, ...losses.lost]))) {
      const contact = fault.contact as Contact;
      const culprit = this.culprits.ofFault(
        fault,
        contact,
        drawn.materials.of([contact.pieces[0].source, contact.pieces[1].source]),
      );
      const { topic } = fault.measure.quantity;
      // Where a transform is at fault, that the shading turns with it goes without saying.
      if (
        topic !== 'place' &&
        (culprit.subject === 'node' || culprit.subject === 'skin') &&
        contact.measures.some((m) => m.quantity.topic === 'place' && m.failures)
      )
        continue;
      const differences = topic === 'place' ? lostShear(...contact.pieces) : [];
      this.charges.add(culprit, { ...fault, aspect: ASPECT_OF_TOPIC[topic], fault, differences });
      if (topic === 'place') this.chargeMotion(culprit, fault);
    }
    this.chargeMaterials(uses, values);
    this.chargeSeams();
    this.charges.report();
  }

  /** A skin that is wrong at rest is wrong in every clip. */
  private chargeMotion(culprit: Culprit, { piece, area }: Fault): void {
    if (culprit.subject === 'skin' && this.context.sides[0].objects.animation.length)
      this.charges.add({ ...culprit, evidence: [] }, { piece, aspect: 'motion', area, weight: 0 });
  }

  private chargeMoves(): void {
    const moved = this.drawn.contacts.filter(({ move }) => move);
    const instances = groupBy(moved, ({ pieces }) => pieces[0].draw.node);
    for (const contact of moved) {
      const { pieces, move } = contact;
      const [a, b] = pieces;
      // Quantizing has no node to put the scale of an unused mesh into, and drops it.
      if (!move || (a.draw.node < 0 && a.outline.step !== b.outline.step)) continue;
      const { distance, delta, limits } = move;
      const centre = centreOf(a.box);
      const shift = Math.hypot(...centreOf(b.box).map((value, axis) => value - (centre[axis] ?? 0)));
      const turn = degrees(angleBetween(decompose(delta).rotation, [0, 0, 0, 1]));
      const steps = [
        shift > distance / 20 && `moved ${formatError(shift, 'metres')}`,
        mat4.determinant(delta) < 0 ? 'mirrored' : turn > 0.005 && `turned ${formatNumber(turn, 3)}°`,
        Math.abs(scaleOf(delta) - 1) > 1e-4 && `scaled by ${formatNumber(scaleOf(delta), 5)}`,
      ].filter(Boolean);
      const count = a.draw.instance === undefined ? 1 : (instances.get(a.draw.node)?.length ?? 0);
      const message = `${count > 1 ? `${formatCount(count)} copies, the worst ` : ''}${steps.join(', ') || `off by ${formatError(distance, 'metres')}`} in world units`;
      const at = placesOf(both((side) => ({ ...vertexAddress(this.context, pieces[side], 0), vertex: undefined })));
      const property = a.draw.instance === undefined ? 'place' : 'instance transforms';
      const weight = a.area * Math.min(1, distance / limits.glaring) * (distance > limits.visible ? 1 : UNSEEN);
      const differences: Difference[] = [{ property, message, max: distance, unit: 'metres', at }, ...lostShear(a, b)];
      this.charges.add(this.culprits.ofMove(contact), { piece: a, aspect: 'look', area: a.area, weight, differences });
    }
  }

  private chargeStrays(): void {
    const { context, culprits, losses } = this;
    const retriangulated = new Map<Piece, Both<number>>();
    for (const strays of this.drawn.strays) {
      const { piece, collapsed, count } = strays;
      if (losses.lost.has(piece) || context.sides[other(piece.side)].unreadable.size) continue;
      const inA = piece.side ? (losses.origins.get(piece) ?? losses.counterpartOf(piece) ?? piece) : piece;
      const counterpart = piece.side ? (inA === piece ? undefined : piece) : losses.counterpartOf(piece);
      const fault = losses.torn.get(piece);
      if (fault) {
        const culprit = culprits.ofShape(inA, counterpart);
        const differences =
          culprit.subject === 'mesh' ? [...losses.lostIndices(piece), ...lostShear(piece, counterpart)] : [];
        this.charges.add(culprit, { ...fault, aspect: 'look', fault, differences });
        this.chargeMotion(culprit, fault);
      }
      if (hasCollapsed(strays)) {
        const share = `${Math.round((100 * collapsed.count) / piece.outline.elements)}%`;
        const what = plural(collapsed.count, ELEMENTS[piece.outline.arity] ?? '');
        const message = `${what} (${share} of its own) ${collapsed.count > 1 ? 'have' : 'has'} no area in ${piece.side ? 'A' : 'B'}, or ${collapsed.count > 1 ? 'are' : 'is'} gone`;
        const at = placesOf(
          both((side) => (side === piece.side ? vertexAddress(context, piece, collapsed.row) : undefined)),
        );
        const area = collapsed.area * strays.areaScale;
        this.charges.add(culprits.ofShape(inA, counterpart), {
          piece,
          aspect: 'look',
          area,
          weight: area,
          differences: [{ property: 'collapsed', message, at }],
        });
      } else if (!fault && count && !context.tolerance.lossy) {
        const counts = retriangulated.get(inA) ?? [0, 0];
        counts[piece.side] += count;
        retriangulated.set(inA, counts);
      }
    }
    for (const [piece, [a, b]] of retriangulated) {
      const message = `${plural(a, ELEMENTS[piece.outline.arity] ?? '')} only in A and ${formatCount(b)} only in B, on the same surface`;
      const differences = [{ property: 'topology', message, a, b }];
      this.charges.add(culprits.ofShape(piece, losses.counterpartOf(piece)), {
        piece,
        aspect: 'structure',
        area: 0,
        weight: 0,
        differences,
      });
    }
  }

  private chargeMaterials(uses: MaterialUses, values: MaterialValues): void {
    for (const [pair, contacts] of uses) {
      const { general } = values.between(pair);
      for (const { pieces, area } of general.length ? contacts : []) {
        const culprit = this.culprits.ofMaterial(pair, pieces);
        this.charges.add(culprit, {
          piece: pieces[0],
          aspect: 'look',
          area,
          weight: area * GENERAL_CONTRAST,
          differences: general,
        });
      }
    }
  }

  private chargeSeams(): void {
    const { context } = this;
    for (const { pieces, neighbour, gap, count, row } of this.drawn.seams) {
      const [piece] = pieces;
      const message = `its border with ${context.sides[0].label('mesh', neighbour.draw.mesh)} has opened by up to ${formatError(gap, 'metres')}, at ${plural(count, 'vertex', 'vertices')}`;
      const area = gap * Math.sqrt(piece.area);
      const at = placesOf([vertexAddress(context, piece, row), undefined]);
      const differences: Difference[] = [{ property: 'seam', message, max: gap, unit: 'metres', at }];
      this.charges.add(this.culprits.ofShape(...pieces), { piece, aspect: 'look', area, weight: area, differences });
    }
  }
}
