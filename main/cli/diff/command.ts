import { InvalidArgumentError, Option, type Command } from 'commander';
import { ASPECTS, type Aspect, type ToleranceChoice } from '../../compare/result';
import { examples } from '../output';

export interface DiffOptions {
  tolerance: ToleranceChoice;
  json?: boolean;
  markdown?: boolean;
  html?: boolean;
  all?: boolean;
  failOn: readonly Aspect[];
}

function parseTolerance(text: string): ToleranceChoice {
  if (text === 'exact' || text === 'noise' || text === 'lossy') return text;
  const metres = text.trim() ? Number(text) : NaN;
  if (metres >= 0 && metres < Infinity) return metres;
  throw new InvalidArgumentError('Give exact, noise, lossy, or a distance in metres such as 0.001.');
}

function parseAspects(text: string): Aspect[] {
  return text.split(',').map((name) => {
    const aspect = ASPECTS.find((known) => known === name.trim());
    if (!aspect) throw new InvalidArgumentError(`Give some of ${ASPECTS.join(', ')}, with commas between them.`);
    return aspect;
  });
}

export function addDiff(program: Command): void {
  program
    .command('diff')
    .summary('say what changed between two models')
    .description(
      'Exits with 0 if they are identical or equivalent, 1 if they differ, and 2 if it could not compare them.',
    )
    .usage('[options] <a> <b>')
    .argument('<files...>', 'two models or two folders, or the arguments that git gives a diff driver')
    .option('--tolerance <level>', 'exact, noise, lossy, or a distance in metres', parseTolerance, 'noise')
    .addOption(
      new Option(
        '--fail-on <aspects>',
        'exit with 1 only if one of these is not the same: look, motion, structure, data',
      )
        .argParser(parseAspects)
        .default(ASPECTS, 'all four'),
    )
    .option('--json', 'print one line of JSON')
    .addOption(new Option('--markdown', 'print a report for a pull request').conflicts('json'))
    .addOption(
      new Option('--html', 'print one page, with pictures of the worst changes').conflicts(['json', 'markdown']),
    )
    .option('--all', 'list every change, where a long run of one kind would be cut short')
    .addHelpText(
      'after',
      examples(
        'glbscope diff old.glb new.glb',
        'glbscope diff model.glb model-draco.glb --tolerance lossy',
        'glbscope diff model.glb optimised.glb --tolerance lossy --fail-on look,motion',
        'glbscope diff old.slpk new.slpk --tolerance 0.01 --json',
        'git config diff.glb.command "glbscope diff --"',
      ),
    )
    .action(async (files: string[], options: DiffOptions) => {
      await (await import('../../jobs/compare-files')).expectComparison(files);
      await (await import('./run')).runDiff(files, options);
    });
}
