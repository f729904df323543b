import { extname, relative } from 'node:path';
import type { Edit, ValueChange } from '../asset/edit';
import { lazy } from '../common/lazy';
import { orNothing } from '../common/or-nothing';
import { plural, shorten } from '../common/text';
import type { FixResult } from '../edit/fix-file';
import { fixMany } from '../edit/fix-many';
import { editable, withChanges } from '../edit/open-edited';
import type { GltfAsset } from '../formats/gltf/asset';
import { EDITING_PAUSE, runJob } from '../jobs/pool';
import { pointerLabel } from '../json/pointer';
import type { EditApi } from './api/edit';
import type { HostContext } from './context';
import { fieldAt } from './edit/fields';
import { textToType, typedChanges } from './edit/typed-json';

function labelOf([first, ...others]: readonly ValueChange[]): string {
  const { pointer = '', text } = first ?? {};
  const more = others.length ? `, and ${plural(others.length, 'other value')}` : '';
  if (text === undefined) return `Remove ${pointerLabel(pointer)}${more}`;
  return `Set ${pointerLabel(pointer)} to ${shorten(text.replace(/\s+/g, ' '), 60)}${more}`;
}

export function editService({ asset, path, options, dataKey }: HostContext): EditApi {
  const model = async (): Promise<GltfAsset> => editable(await asset);
  let folder: AsyncGenerator<FixResult, void> | undefined;

  /** Any edit mends the container, so that is listed before it. An edit that leaves no model is refused here. */
  async function checked(edit: Edit): Promise<Edit[]> {
    const current = await model();
    await withChanges(current, edit.changes);
    const isDamaged = edit.changes.length > 0 && current.findings.length > 0;
    const first = isDamaged && (await (await import('./edit/fixing')).containerFix(current));
    return first ? [first, edit] : [edit];
  }

  const byHand = async (changes: ValueChange[]): Promise<Edit[]> =>
    changes.length ? checked({ label: labelOf(changes), changes }) : [];

  return {
    async editOffers(problems) {
      const current = await orNothing(model());
      if (!current) return [];
      const { offerFor } = await import('./edit/fixing');
      return problems.map((problem) => offerFor(current, problem));
    },
    editFix: async (problems) => checked(await (await import('./edit/fixing')).fixProblems(await model(), problems)),
    editFixSafe: () => runJob('mend', { path, options }, { linger: EDITING_PAUSE }),

    editField: async (pointer) => fieldAt(await model(), pointer),
    editValue: (change) => byHand([change]),
    editText: async (root) => textToType(await (await model()).document(), root),
    editTyped: async (root, text) => byHand(typedChanges(await (await model()).document(), root, text)),
    editPrepare: lazy(() => {
      // Once there are edits, the thread that validated the last of them is still there.
      if (!options.edits) void orNothing(runJob('validate', { path, options, dataKey }, { linger: EDITING_PAUSE }));
    }),

    async editCopyName() {
      const name = (await import('../edit/copy-files')).nameOfCopy(await model());
      return `${name.slice(0, -extname(name).length)}-mended${extname(name)}`;
    },
    editSave: (out) => runJob('save', { path, options, out }),

    editFolderStart(root) {
      folder = fixMany({ uris: [path], root, keepsExisting: true }, (request) => runJob('fix', request));
    },
    async editFolderNext() {
      const { value: result } = (await folder?.next()) ?? {};
      if (!result) return undefined;
      const hasErrors = result.remaining.some(({ severity }) => severity === 0);
      return {
        name: relative(path, result.uri),
        failure: result.failure,
        hasErrors,
        isChanged: result.applied.length > 0,
      };
    },
  };
}
