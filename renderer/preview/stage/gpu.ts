import { delay } from '../../../main/common/delay';
import { orNothing } from '../../../main/common/or-nothing';
import { BUDGETS, type Budget } from '../model/budget';

/** In software, multisampling makes each small triangle about five times as dear. */
const MOST_SMOOTHED_IN_SOFTWARE = 50_000;
const MOST_TRIES = 6;

export interface Gpu {
  isSoftware: boolean;
  budget: Budget;
  /** The most triangles, lines and points that are worth antialiasing. */
  smoothUpTo: number;
}

export function webgl(canvas: OffscreenCanvas, antialias: boolean): WebGL2RenderingContext {
  // The buffer is kept between frames, since one that changes only the selection draws over the last.
  const gl = canvas.getContext('webgl2', {
    antialias,
    alpha: false,
    preserveDrawingBuffer: true,
    powerPreference: 'high-performance',
  });
  if (!gl) throw new Error('WebGL 2 is not available on this computer, so nothing can be drawn.');
  return gl;
}

/** Asks a context of its own, because the answer decides how the real one is made. Empty if the GPU does not answer. */
function askName(): string {
  const gl = webgl(new OffscreenCanvas(1, 1), false);
  const name: unknown = gl.getParameter(
    gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return typeof name === 'string' ? name : '';
}

/**
 * Just after a launch Chromium may be restarting its GPU process, to fall back to software. Meanwhile it refuses a
 * context, or gives one that has no name.
 */
async function gpuName(): Promise<string> {
  for (let tries = 1; tries < MOST_TRIES; tries++) {
    const name = await orNothing(Promise.resolve().then(askName));
    if (name) return name;
    await delay(50 * tries);
  }
  return askName();
}

/** A GPU that will not give its name gets the smaller budget. */
export async function probeGpu(): Promise<Gpu> {
  return /^$|swiftshader|llvmpipe|software|basic render/i.test(await gpuName())
    ? { isSoftware: true, budget: BUDGETS.software, smoothUpTo: MOST_SMOOTHED_IN_SOFTWARE }
    : { isSoftware: false, budget: BUDGETS.gpu, smoothUpTo: Infinity };
}
