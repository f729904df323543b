import type { StageState } from '../protocol';

/** In milliseconds. A frame that takes less than this is worth waiting for. */
const SLOW_FRAME = 60;
/** The width of a draft as a share of the picture's. The slower the frames, the less it is. */
const SCALE = { least: 1 / 4, most: 1 / 2 };

/** A state that software WebGL draws several times as fast, to show an edit at once. Nothing if frames are quick. */
export function draftOf(state: StageState, frameTime: number): StageState | undefined {
  if (frameTime < SLOW_FRAME) return undefined;
  const scale = Math.max(SCALE.least, (SCALE.most * SLOW_FRAME) / frameTime);
  // The outline of the selection would draw its triangles a second time.
  return { ...state, size: { ...state.size, pixelRatio: state.size.pixelRatio * scale }, selection: [] };
}
