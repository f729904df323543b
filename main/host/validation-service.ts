import { setTimeout as sleep } from 'node:timers/promises';
import type { Criteria } from '../asset/target';
import { messageOf, printable } from '../common/text';
import { reviewOf } from '../report/review';
import { DEFAULT_FAIL_ON } from '../report/review-words';
import { reportHtml } from '../report/validation-html';
import { reportJson } from '../report/validation-json';
import { configFor } from '../validate/criteria';
import type { Report } from '../validate/report';
import { reportMarkdown } from '../report/validation-markdown';
import type { ValidationApi, ValidationUpdate } from './api/validation';
import type { HostContext } from './context';
import { wrongCells } from './table/wrong-cells';
import { EDITING_PAUSE, runJob } from '../jobs/pool';
import type { ValidationEvent } from '../jobs/validation-job';

/** In milliseconds. A run that ends within this time is told of once, which spares the window some frames after an edit. */
const QUICK_RUN = 250;

/** One run in a thread, and the news of it that the window has not heard yet. */
class Run {
  report?: Report;
  private readonly thread = new AbortController();
  private update: ValidationUpdate = { status: 'running', progress: { fraction: 0, stage: 'Starting' } };
  private wake!: () => void;
  private news = this.quiet();
  private end!: () => void;
  private readonly worthTelling = Promise.race([
    new Promise<void>((resolve) => (this.end = resolve)),
    sleep(QUICK_RUN, undefined, { ref: false }),
  ]);

  constructor({ path, options, dataKey }: HostContext, criteria: Criteria) {
    const onEvent = (event: ValidationEvent): void => this.tell(event);
    const { signal } = this.thread;
    const linger = options.edits && EDITING_PAUSE;
    configFor(criteria)
      .then((config) => runJob('validate', { path, options, config, dataKey, live: true }, { onEvent, signal, linger }))
      .then(
        (report) => {
          this.report = report;
          this.tell({ status: 'done', problems: report.problems });
        },
        (error: unknown) => this.tell({ status: 'failed', failure: messageOf(error) }),
      );
  }

  async next(): Promise<ValidationUpdate> {
    await Promise.all([this.news, this.worthTelling]);
    const { update } = this;
    if (update.status === 'running') this.news = this.quiet();
    this.update = { ...update, problems: undefined };
    return update;
  }

  cancel(): void {
    this.tell({ status: 'cancelled' });
    this.thread.abort();
  }

  private quiet(): Promise<void> {
    return new Promise((resolve) => (this.wake = resolve));
  }

  private tell(change: Partial<ValidationUpdate>): void {
    if (this.update.status !== 'running') return;
    this.update = { ...this.update, ...change };
    this.wake();
    if (this.update.status !== 'running') this.end();
  }
}

export function validationService(context: HostContext): ValidationApi {
  let run: Run | undefined;
  return {
    validationStart(criteria) {
      run?.cancel();
      run = new Run(context, criteria);
    },
    validationNext: () => (run ??= new Run(context, { targets: [] })).next(),
    validationCancel: () => run?.cancel(),
    validationSupport: async () => (await import('../validate/targets')).supportTable(await context.asset),
    validationCells: (tables) => wrongCells([...(run?.report?.issues ?? []), ...(run?.report?.findings ?? [])], tables),
    async validationReport(format, picture) {
      if (!run?.report) throw new Error('Validation has not finished.');
      // A report is for sending on, and its reader knows the file by name.
      const asset = await context.asset;
      const report = { ...run.report, uri: asset.info.name };
      if (format === 'markdown') return reportMarkdown([await reviewOf(report, asset)], DEFAULT_FAIL_ON);
      if (format === 'html') {
        const pictures = new Map(picture && [[report.uri, picture]]);
        return reportHtml([await reviewOf(report, asset)], DEFAULT_FAIL_ON, pictures);
      }
      return `${JSON.stringify(reportJson(report), null, 2).split('\n').map(printable).join('\n')}\n`;
    },
  };
}
