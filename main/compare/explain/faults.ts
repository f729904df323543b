/** Sorts out which of the errors that were measured are faults, and which only follow from another or cannot be seen. */
import { groupBy } from '../../common/group';
import { diagonalOf } from '../../math/box';
import type { Context } from '../context';
import type { Drawn } from '../drawn';
import { isSubstantial, type Contact } from '../drawn/contact';
import { UNSEEN, type Measure } from '../drawn/measure';
import type { Piece } from '../drawn/pieces';
import type { Strays } from '../drawn/probe';
import { sumOf } from '../lists';
import { ShadingMeasure } from '../shading/shade';

/** A patch whose side is this share of the scene's diagonal is four pixels wide in a picture of a thousand. */
const LEAST_PATCH = 0.004;
/** A smaller patch still shows to one who looks at its piece, if it is this share of that. */
const LEAST_SHARE = 0.01;
/**
 * Simplifying bends shading and UVs here and there, so on a piece with other triangles an error must cover this share of
 * it, or on the triangles that are left this share or this many patches.
 */
const SIMPLIFIED = { share: 0.1, matchedShare: 0.03, matchedPatches: 400 };
/** The shares of a piece's area, or of its elements, that may collapse. */
const MOST_COLLAPSED_AREA = 0.1;
const MOST_COLLAPSED_COUNT = 0.25;
/** A piece that is only a few times as large as the distance that it may move has no shape to keep. */
const SPECK = 10;

/** One Measure of one Contact, or of the strays of one piece, that is past the tolerance. */
export interface Fault {
  piece: Piece;
  /** Absent for strays. */
  contact?: Contact;
  strays?: Strays;
  measure: Measure;
  /** In square metres: where it is past the tolerance, and that weighted by how much it shows. */
  area: number;
  weight: number;
}

function isSpeck({ box }: Piece, { quantity }: Measure): boolean {
  return diagonalOf(box) < SPECK * quantity.limits.visible;
}

export function strayFault(strays: Strays): Fault | undefined {
  const { piece, distance, areaScale } = strays;
  if (!distance.failures) return undefined;
  // A spike is found at its tip, which stands for no area.
  const area = distance.failedArea * areaScale || piece.area / piece.outline.elements;
  const { visible, glaring } = distance.quantity.limits;
  const weight =
    distance.weight * areaScale || area * Math.min(1, distance.max / glaring) * (distance.max > visible ? 1 : UNSEEN);
  return { piece, strays, measure: distance, area, weight };
}

export function hasCollapsed({ piece, collapsed, distance, areaScale }: Strays): boolean {
  const isMuch =
    collapsed.area * areaScale > MOST_COLLAPSED_AREA * piece.area ||
    collapsed.count > MOST_COLLAPSED_COUNT * piece.outline.elements;
  return isMuch && !isSpeck(piece, distance);
}

/** Whether the errors of one quantity on one piece cover enough to be seen. */
function shows({ diagonal }: Context, faults: readonly Fault[], isSimplified: boolean): boolean {
  const [{ piece, measure }] = faults as [Fault];
  const areaOf = (key: 'visibleArea' | 'visibleProbedArea'): number =>
    sumOf(faults, (fault) => fault.measure[key] * (fault.contact?.areaScale ?? 1));
  const sure = areaOf('visibleArea');
  if (measure.quantity.topic === 'place') return measure.max > measure.quantity.limits.visible;
  // A direction that is no number turns its triangles black, however small they are.
  if (faults.some((fault) => fault.measure.max === Infinity)) return true;
  const isOfMaterial = measure instanceof ShadingMeasure && (measure.cause === 'material' || measure.cause === 'image');
  if (isOfMaterial && faults.some(({ contact }) => contact && isSubstantial(contact))) return sure > 0;
  const patch = (LEAST_PATCH * diagonal) ** 2;
  const least = isSimplified
    ? Math.min(SIMPLIFIED.matchedPatches * patch, SIMPLIFIED.matchedShare * piece.area)
    : Math.min(patch, LEAST_SHARE * piece.area);
  // What simplifying does to skins and morph targets is judged in the clips.
  const probed = measure.quantity.topic === 'deformation' ? 0 : areaOf('visibleProbedArea');
  return (!isOfMaterial && sure > least) || sure + probed > SIMPLIFIED.share * piece.area;
}

function noteUnseen({ report, sides }: Context, { piece, measure }: Fault): void {
  const label = `${sides[0].label('mesh', piece.draw.mesh)} (${measure.quantity.name})`;
  report.findings.noteOf('precision', 'Past the tolerance, on too small a patch to see', label);
}

/** `torn` are the pieces whose surface is not where it was, so that what is nearest to them says nothing of their shading. */
export function contactFaults(context: Context, drawn: Drawn, torn: ReadonlySet<Piece>): Fault[] {
  const simplified = new Set(drawn.strays.filter(({ count }) => count).map(({ piece }) => piece));
  const all = drawn.contacts.flatMap((contact) => {
    const { pieces, measures, areaScale, matched } = contact;
    const isTorn = pieces.some((piece) => torn.has(piece));
    if (isTorn && !matched) return [];
    return measures
      .filter(
        ({ failures, visibleArea, visibleProbedArea }) => failures && !(isTorn && visibleProbedArea && !visibleArea),
      )
      .map((measure): Fault => ({
        piece: pieces[0],
        contact,
        measure,
        area: measure.failedArea * areaScale,
        weight: measure.weight * areaScale,
      }));
  });
  return [...groupBy(all, ({ piece }) => piece).values()].flatMap((ofPiece) => {
    const keyOf = ({ measure }: Fault): string =>
      measure.quantity.name + (measure instanceof ShadingMeasure ? measure.cause : '');
    return [...groupBy(ofPiece, keyOf).values()].flatMap((faults) => {
      const { topic } = faults[0].measure.quantity;
      if (topic === 'undrawn') return faults.filter(({ measure }) => !context.tolerance.lossy || measure.visibleArea);
      // What UVs and vertex colours do is measured in what the material comes out as.
      if (topic !== 'attribute' && shows(context, faults, simplified.has(faults[0].piece))) return faults;
      if (context.tolerance.lossy) {
        if (topic !== 'attribute') noteUnseen(context, faults[0]);
        return [];
      }
      return faults.map((fault) => ({ ...fault, weight: Math.min(fault.weight, fault.area * UNSEEN) }));
    });
  });
}
