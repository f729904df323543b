/** The Khronos validator on one GLB, which it needs whole in memory. */
import { openSync, readSync, statSync } from 'node:fs';
import validator from 'gltf-validator';

const path = process.argv[2];
const bytes = new Uint8Array(statSync(path).size);
// One read takes less than 2 GiB.
for (let file = openSync(path), at = 0; at < bytes.length;)
  at += readSync(file, bytes, at, Math.min(2 ** 30, bytes.length - at));
console.log(JSON.stringify(await validator.validateBytes(bytes)));
