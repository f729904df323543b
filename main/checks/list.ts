import type { Rule } from '../asset/finding';
import type { Check } from './check';

/** A heading in the manual's list of findings. */
export interface Topic {
  title: string;
  checks?: readonly Check[];
  /** Rules that are raised outside any check, as a reader's are while it opens a file. */
  rules?: readonly Rule[];
}

/** All that we look for, in the order that it is run and listed. */
export const TOPICS: readonly Topic[] = [
  // One line for each topic.
];
