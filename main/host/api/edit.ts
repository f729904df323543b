import type { Edit, ValueChange } from '../../asset/edit';
import type { Problem } from '../../asset/problem';

/** What a problem's Fix button does. */
export interface FixOffer {
  label: string;
  isSafe: boolean;
}

export interface Choice {
  /** As JSON. */
  text: string;
  label: string;
}

/** How a value is best changed. */
export type Field = {
  isRemovable: boolean;
  /** It is a factor or a colour, which goes from 0 to 1. */
  isFraction?: boolean;
} & (
  | { kind: 'number' | 'integer' | 'string'; text: string }
  | { kind: 'vector' | 'color'; values: number[] }
  | { kind: 'choice'; text: string; choices: Choice[] }
);

/** How one model of a folder came out. */
export interface MendedModel {
  name: string;
  failure?: string;
  hasErrors: boolean;
  isChanged: boolean;
}

/**
 * A host serves one revision of a file, so these only make edits. The shell keeps them, and starts the next revision.
 * Those that give edits reject, saying why, if the change cannot be made.
 */
export interface EditApi {
  /** For each problem, its fix if it has one. */
  editOffers(problems: Problem[]): Promise<(FixOffer | undefined)[]>;
  /** Mends problems that have one code. */
  editFix(problems: Problem[]): Promise<Edit[]>;
  editFixSafe(): Promise<Edit[]>;
  /** Nothing for a value that has no control. */
  editField(pointer: string): Promise<Field | undefined>;
  editValue(change: ValueChange): Promise<Edit[]>;
  /** A value of the main document as text to type in. Each long string is folded, under a name of its own. */
  editText(root: string): Promise<string>;
  /** Nothing if the text holds the same JSON as the document does. */
  editTyped(root: string, text: string): Promise<Edit[]>;
  /** Has a thread ready to validate the next revision. */
  editPrepare(): void;
  editCopyName(): Promise<string>;
  /** Writes and proves a copy, and says how it came out. */
  editSave(path: string): Promise<string>;
  /** For a folder of models. No file that is in `root` already is replaced. */
  editFolderStart(root: string): void;
  /** Mends one more model. Nothing when all are done. */
  editFolderNext(): Promise<MendedModel | undefined>;
}
