import { stat } from 'node:fs/promises';

/** Rejects if writing to `target` would change one of `inputs`, under any name or link. */
export async function refuseToOverwrite(target: string, inputs: readonly string[]): Promise<void> {
  const identity = (path: string): Promise<string | undefined> =>
    stat(path, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => undefined,
    );
  const existing = await identity(target);
  if (existing && (await Promise.all(inputs.map(identity))).includes(existing)) {
    throw new Error(`${target} is one of the files being read, so it was not overwritten.`);
  }
}
