/** One run over an asset and all that it holds. The window and the terminal both come here. */
import type { Asset, Content } from '../asset/asset';
import { raise } from '../asset/finding';
import type { Measure } from '../asset/measure';
import type { OpenOptions } from '../asset/origin';
import type { Problems } from '../asset/problem';
import { DISK } from '../bytes/disk';
import type { FileSystem } from '../bytes/file-system';
import { inBatches } from '../common/batches';
import type { OnProgress } from '../common/progress';
import { openAsset, recognise } from '../formats/open';
import { isKind } from '../formats/registry';
import { advise } from './advice';
import type { Check } from './check';
import { checkConformance } from './khronos/conformance';
import { startKhronos, type KhronosPass } from './khronos/pass';
import { checkStructure, type CheckStructure } from './khronos/structure';
import { validatorVersion } from './khronos/validator';
import { checksFor } from './list';
import { News, within, type Stage } from './news';
import type { Config } from './problem-list';
import type { Report } from './report';
import { Results, type NestedResults } from './results';
import { RUN_RULES } from './run-rules';
import { targetLabel } from './targets/clients';
import { uncheckedExtensions } from './unchecked';

export interface ValidateOptions {
  config?: Config;
  /** In place of all that would be run. */
  checks?: readonly Check[];
  /** Given to the checks of the asset itself, and not to those of what it holds. */
  dataKey?: string;
  onProgress?: OnProgress;
  /** Hears of what has been found so far: first our own findings, and then the rest. */
  onProblems?: (problems: Problems) => void;
  /** A way to run the Khronos validator elsewhere than on this thread. */
  checkStructure?: CheckStructure;
  /** A way to run `validateContent` on many files in other threads. A file that it gives nothing for is done here. */
  shareContents?: (paths: string[]) => Promise<(NestedResults | undefined)[]>;
}

/** One asset's turn in the run. */
interface Visit {
  asset: Asset;
  khronos: KhronosPass | undefined;
  results: Results;
  stage: Stage;
  /** An embedded asset, such as the GLB in a b3dm, shares the results and the findings of the one around it. */
  place: 'top' | 'nested' | 'embedded';
  isNested: boolean;
}

/** The share of the progress bar that our own checks get. The data and the contents get the rest. */
const CHECKS_SHARE = 0.25;

/** How many contents go to other threads at a time. Fewer are done here in less time than threads take to start. */
const SHARED_CONTENTS = { fewest: 100, most: 500 };

class Validation {
  private readonly config: Config;
  private readonly checks: ValidateOptions['checks'];
  private readonly dataKey: ValidateOptions['dataKey'];
  private readonly checkStructure: CheckStructure;
  private readonly shareContents: ValidateOptions['shareContents'];
  private readonly results: Results;
  private readonly news: News;

  constructor(options: ValidateOptions) {
    this.config = options.config ?? {};
    this.checks = options.checks;
    this.dataKey = options.dataKey;
    this.checkStructure = options.checkStructure ?? checkStructure;
    this.shareContents = options.shareContents;
    this.results = new Results(this.config);
    this.news = new News(this.results, options);
  }

  startKhronos({ origin }: Pick<Asset, 'origin'>): Promise<KhronosPass | undefined> {
    return startKhronos(origin, this.checkStructure);
  }

  async report(asset: Asset, khronos: KhronosPass | undefined): Promise<Report> {
    const { results } = this;
    await this.visit({ asset, khronos, results, stage: this.news.stage, place: 'top', isNested: false });
    return {
      uri: asset.info.path,
      validatorVersion: validatorVersion(),
      ...results.khronos,
      issues: results.issues,
      findings: results.findings.problems,
      targets: (this.config.target ?? []).map(targetLabel),
      measures: results.measures,
      problems: results.problems(),
    };
  }

  private async visit(visit: Visit): Promise<void> {
    const { asset, khronos, results, place } = visit;
    const gltf = isKind(asset, 'gltf') ? asset : undefined;
    const rest = within(visit.stage, CHECKS_SHARE, 1);
    const checks = this.checks ?? (await checksFor(asset));
    results.model ??= gltf?.model;
    if (place !== 'embedded') asset.findings.forEach(results.report);

    await this.runChecks(checks, visit);
    if (!visit.isNested) this.news.tellProblems();
    if (khronos) await checkConformance(khronos, gltf, results, rest);
    if (khronos) advise(results.issues.concat(results.findings.problems), gltf?.model.json);
    await this.visitContents({ ...visit, stage: rest });

    if (gltf) for (const gap of uncheckedExtensions(gltf.model, checks)) results.notChecked.add(gap);
    await results.attempt('what cannot be read', () => accountForUnread(asset, results));
    if (place !== 'embedded') await results.attempt('where the values are stored', () => locateCells(asset, results));
  }

  private async runChecks(known: readonly Check[], { asset, results, stage, place, isNested }: Visit): Promise<void> {
    // A file that is no model has nothing to measure, and is listed whole as not checked.
    if (asset.info.refusal) return;
    const checks = known.filter(({ formats }) =>
      formats.some((kind) => (kind === 'any' ? place !== 'embedded' : kind === asset.kind)),
    );
    const dataKey = place === 'top' ? this.dataKey : undefined;
    for (const [index, check] of checks.entries()) {
      const progress = (fraction: number): void =>
        stage(check.name, (CHECKS_SHARE * (index + fraction)) / checks.length);
      const notChecked = (what: string, why: string): void => results.notChecked.add({ what, why });
      const measure = (one: Measure): void => void results.measures.push(one);
      const { report, findings: list } = results;
      const context = { asset, config: this.config, isNested, dataKey, report, list, notChecked, measure, progress };
      progress(0);
      // A fault in one of our diagnoses says nothing against the file.
      await results.attempt(check.name, () => check.run(context), check.isDemanded ? {} : { severity: 1 });
    }
  }

  /** A nested content has results of its own, so that its pointers lead into its own JSON. */
  async nested(asset: Asset, stage: Stage): Promise<NestedResults> {
    const results = new Results(this.config);
    const khronos = await this.startKhronos(asset);
    await this.visit({ asset, khronos, results, stage, place: 'nested', isNested: true });
    return results.forOuter();
  }

  private async visitContent(content: Content, outer: Visit): Promise<void> {
    const asset = await content.open();
    if (!content.uri)
      return this.visit({ ...outer, asset, khronos: await this.startKhronos(asset), place: 'embedded' });
    const standStill: Stage = () => outer.stage(content.uri, content.position ?? 0);
    outer.results.addNested(content, await this.nested(asset, standStill));
  }

  /** What other threads find in each of these contents. Nothing if they are too few, or are not files on disk. */
  private async inOtherThreads(
    contents: readonly Content[],
    { origin }: Asset,
  ): Promise<(NestedResults | undefined)[]> {
    const paths = contents.flatMap(({ path }) => path ?? []);
    const isWorthIt = paths.length === contents.length && paths.length >= SHARED_CONTENTS.fewest;
    return isWorthIt && origin.fileSystem === DISK && this.shareContents ? this.shareContents(paths) : [];
  }

  private async visitContents(outer: Visit): Promise<void> {
    const { asset, results, stage } = outer;
    await results.attempt('the contents', async () => {
      for await (const contents of inBatches(asset.contents(), SHARED_CONTENTS.most)) {
        const found = await this.inOtherThreads(contents, asset);
        for (const [index, content] of contents.entries()) {
          const nested = found[index];
          stage(content.uri, content.position ?? 0);
          if (nested) results.addNested(content, nested);
          else await results.attempt(content.uri || 'the glTF', () => this.visitContent(content, outer));
        }
      }
    });
  }
}

/** What could not be read is a warning too, unless the file has an error that already stops it from passing. */
async function accountForUnread(asset: Asset, results: Results): Promise<void> {
  const gaps = await asset.notRead();
  if (!gaps.length) return;
  const hasFailed = results.problems().counts[0] > 0;
  for (const gap of gaps) {
    results.notChecked.add(gap);
    if (!hasFailed) results.report(raise(RUN_RULES.notRead, `Not checked: ${gap.what}. ${gap.why}`));
  }
}

async function locateCells(asset: Asset, { issues, findings }: Results): Promise<void> {
  for (const problem of issues.concat(findings.problems)) {
    if (problem.address?.kind !== 'cell' || problem.nested) continue;
    const { table, row, column } = problem.address;
    const reader = (await asset.table(table))?.reader;
    problem.bytes = await reader?.locate(row, column).catch(() => undefined);
  }
}

/** Everything that is wrong with an asset. Rejects only if its file changes or cannot be read, or memory runs out. */
export async function validate(asset: Asset, options: ValidateOptions = {}): Promise<Report> {
  const validation = new Validation(options);
  return validation.report(asset, await validation.startKhronos(asset));
}

/** As `validate`. Khronos takes far longer over a large JSON than our reader does, so here it does not wait for that. */
export async function validateFile(
  path: string,
  options: ValidateOptions & { open?: OpenOptions; fileSystem?: FileSystem } = {},
): Promise<Report> {
  const validation = new Validation(options);
  const file = await recognise(path, options.open, options.fileSystem);
  const khronos = await validation.startKhronos(file);
  return { ...(await validation.report(await file.open(), khronos)), uri: path };
}

/** One content of a larger asset, for the thread that validates that asset. */
export async function validateContent(path: string, open: OpenOptions, config?: Config): Promise<NestedResults> {
  return new Validation({ config }).nested(await openAsset(path, { ...open, isReferred: true }), () => undefined);
}
