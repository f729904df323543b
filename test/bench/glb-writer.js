import { closeSync, openSync, writeSync } from 'node:fs';
import { bytesOf, GltfBuilder } from '../fixtures/gltf.js';

/** A builder for files too large to hold. It keeps the way to make each array, and makes it again while writing. */
export class StreamedBuilder extends GltfBuilder {
  makers = [];
  length = 0;

  /** Runs `add` with a list of arrays, which `make` must give again, and which `add` must add in order. */
  batch(make, add) {
    this.makers.push(make);
    return add(...make());
  }

  view(data, more = {}) {
    const byteOffset = this.length;
    this.length += Math.ceil(data.byteLength / 4) * 4;
    this.json.buffers = [{ byteLength: this.length }];
    return this.add('bufferViews', { buffer: 0, byteOffset, byteLength: data.byteLength, ...more });
  }

  write(path) {
    const head = this.glb();
    head.writeUInt32LE(head.length + 8 + this.length, 8);
    const file = openSync(path, 'w');
    writeSync(file, Buffer.concat([head, bytesOf(Uint32Array.of(this.length, 0x004e4942))]));
    for (const make of this.makers) {
      writeSync(file, Buffer.concat(make().flatMap((array) => [bytesOf(array), Buffer.alloc(-array.byteLength & 3)])));
    }
    closeSync(file);
  }
}
