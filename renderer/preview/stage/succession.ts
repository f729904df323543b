import type { Model } from '../model/model';
import { Display } from './display';
import { Textures } from './textures';

/** Makes the Display of each model in turn. After an edit, that takes over the geometry and images of the one before. */
export class Succession {
  private latest?: Display;
  /** The last that was drawn, once it has handed its data on. Until the latest is drawn, it keeps the textures on the GPU. */
  private donor?: Display;

  /** Whether the latest has taken over data, and has not been drawn yet. */
  get isHandingOver(): boolean {
    return this.donor !== undefined;
  }

  /** The one before must not be drawn any more. */
  next(model: Model, maxTextureSize: number): Display {
    const { latest } = this;
    const textures = new Textures(model.supply, model.gltf, model.budget.textureBytes, maxTextureSize);
    const hasInherited = latest && model.inherit(latest.model);
    if (hasInherited) textures.inherit(latest.textures);
    else this.finish();
    if (hasInherited && !this.donor) this.donor = latest;
    else latest?.dispose();
    return (this.latest = new Display(model, textures));
  }

  /** Lets go of all but the latest. */
  finish(): void {
    this.donor?.dispose();
    this.donor = undefined;
  }
}
