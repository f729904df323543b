import type { Rule } from '../../asset/finding';

/** What can be wrong with the way that a model names its other files. */
export const RESOURCE_RULES = {
  missing: {
    code: 'RESOURCE_MISSING',
    severity: 0,
    title: 'A file that the model refers to cannot be found',
    effect: 'Without an image the texture is lost. Without a buffer, viewers refuse the model.',
    remedy: 'Copy it to where the URI says, or point to the folder that holds it. A GLB keeps everything in one file.',
  },
  elsewhere: {
    code: 'RESOURCE_FOUND_ELSEWHERE',
    severity: 1,
    title: 'A file was found only in a folder that you pointed to',
    effect: 'Other viewers will not find it.',
    remedy: 'Copy it beside the model, and make the URI its relative path.',
  },
  notEncoded: {
    code: 'URI_NOT_ENCODED',
    severity: 1,
    title: 'A URI is a plain file name that is not percent-encoded',
    effect: 'Viewers that decode the URI, as the specification asks, fail or look for another file.',
    remedy: 'Write % as %25, # as %23, ? as %3F and a space as %20, or rename the file.',
  },
  backslash: {
    code: 'URI_BACKSLASH',
    severity: 1,
    title: 'A URI has backslashes',
    effect: 'The file is found on Windows, and not on macOS, Linux or Android.',
    remedy: 'Separate folders with forward slashes.',
  },
  letterCase: {
    code: 'URI_CASE_MISMATCH',
    severity: 1,
    title: 'A URI differs from the name of its file in letter case, or in how accents are stored',
    effect: 'The file is found on some systems, and not on Linux or most web servers.',
    remedy: 'Rename the file, or correct the URI, so that the two are the same.',
  },
} as const satisfies Record<string, Rule>;
