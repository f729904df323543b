import * as three from 'three';
import type { Eye } from '../model/eye';
import type { Settings, StageState } from '../protocol';
import type { Display } from './display';
import { environmentMap } from './environment';
import { webgl } from './gpu';
import { Outline } from './outline';
import { setDotSize } from './sketch';

const TONE_MAPPINGS: Record<Settings['toneMapping'], three.ToneMapping> = {
  neutral: three.NeutralToneMapping,
  aces: three.ACESFilmicToneMapping,
  agx: three.AgXToneMapping,
  linear: three.LinearToneMapping,
};
const DOT_SIZE = 13;

/** The WebGL context, and the passes that make a frame. */
export class Screen {
  readonly maxTextureSize: number;
  /** Why the latest shader that failed did so. */
  shaderFailure?: string;
  private readonly gl: WebGL2RenderingContext;
  private readonly renderer: three.WebGLRenderer;
  private readonly outline = new Outline();
  /** three.js keeps a render target for transmission with each camera that it sees, so it sees only these. */
  private readonly cameras = { perspective: new three.PerspectiveCamera(), flat: new three.OrthographicCamera() };
  private size?: StageState['size'];

  constructor(canvas: OffscreenCanvas, antialias: boolean) {
    const gl = (this.gl = webgl(canvas, antialias));
    this.renderer = new three.WebGLRenderer({ canvas, context: gl });
    this.renderer.autoClear = false;
    this.renderer.debug.onShaderError = (_, program, ...shaders) => {
      const logs = [gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader))];
      this.shaderFailure = `A material cannot be drawn on this GPU: ${logs.join(' ').trim()}`;
    };
    this.maxTextureSize = this.renderer.capabilities.maxTextureSize;
  }

  /** A `bare` frame has only the model: no grid, overlays or selection. */
  draw(display: Display, state: StageState, bare: boolean): Eye {
    const { renderer } = this;
    const { size, settings, theme } = state;
    const { ground, model, selected, overlay } = display.layers;
    if (size !== this.size) renderer.setDrawingBufferSize(size.width, size.height, size.pixelRatio);
    this.size = size;
    renderer.toneMapping = TONE_MAPPINGS[settings.toneMapping];
    renderer.toneMappingExposure = 2 ** settings.exposure;
    model.environment = environmentMap(settings.environment);
    setDotSize(DOT_SIZE * size.pixelRatio);
    renderer.setClearColor(theme.background);
    renderer.clear();

    // The grid goes behind everything, with its own clipping, so it never fights a floor or costs depth precision.
    if (!bare) renderer.render(ground, this.aim(ground, display.eye(state, display.boxes.ground)));
    // Unless it clears by itself, three.js clears what glass shows to the sRGB value of this colour, and reads it as linear.
    renderer.setClearColor(new three.Color(theme.background).convertSRGBToLinear());
    const eye = display.eye(state);
    renderer.render(model, this.aim(model, eye));
    if (bare) return eye;
    if (selected.children.length) this.outline.render(renderer, selected, this.aim(selected, eye));
    renderer.render(overlay, this.aim(overlay, eye));
    return eye;
  }

  private aim(layer: three.Scene, { camera, position }: Eye): three.Camera {
    layer.position.copy(position).negate();
    const { perspective, flat } = this.cameras;
    return camera instanceof three.PerspectiveCamera ? perspective.copy(camera) : flat.copy(camera);
  }

  /** Waits until the GPU has drawn all that it was given. */
  finish(): void {
    this.gl.readPixels(0, 0, 1, 1, this.gl.RGBA, this.gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  /** Of the frame that was just drawn. */
  pixels(): ImageData {
    const { gl } = this;
    if (gl.isContextLost()) throw new Error('The graphics context was lost.');
    const image = new ImageData(gl.drawingBufferWidth, gl.drawingBufferHeight);
    const upsideDown = new Uint8Array(image.data.length);
    gl.readPixels(0, 0, image.width, image.height, gl.RGBA, gl.UNSIGNED_BYTE, upsideDown);
    for (let row = 1, length = image.width * 4; row <= image.height; row++) {
      image.data.set(upsideDown.subarray((row - 1) * length, row * length), (image.height - row) * length);
    }
    return image;
  }
}
