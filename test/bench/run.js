/** Runs the product beside its peers and prints the tables of docs/performance.md. */
import { statSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import provideDisplay from '../app/display.js';
import { diff, gltfTransform, inspect, khronosValidator, validate } from './commands.js';
import { input } from './inputs.js';
import { inTurns, median } from './turns.js';
import { barePage, ourWindow, ourWindowAtRest } from './windows.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' } },
});
const RUNS = Number(values.runs);
const [TERRAIN, GIGABYTE, HUGE, NODES] = ['terrain 100 MB', 'terrain 1 GB', 'terrain 3 GB', '100,000 nodes'];
const OTHERS = ['16 textures of 2048²', 'Draco, 390,000 triangles'];

const withEdited = (name) => [name, `${name}, edited`];
const short = (number) => Number(number.toPrecision(number < 10 ? 2 : 3));
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const verdict = (target, isMet) => (target ? `${target}: ${isMet ? 'met' : '**missed**'}` : '');

function heading(...cells) {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}

function cost(result) {
  if (!result) return 'fails';
  return `${short(result.seconds)} s${result.megabytes ? `, ${Math.round(result.megabytes)} MB` : ''}`;
}

/** `most` is the largest share of the peer's time that meets the target. */
function beside(label, ours, peer, { target, most = Infinity, megabytes = Infinity } = {}) {
  const share = ours && peer && ours.seconds / peer.seconds;
  const ratio = !share ? '' : share < 0.95 ? `${short(1 / share)}× faster` : `${share.toFixed(2)}× its time`;
  row(label, cost(ours), cost(peer), ratio, verdict(target, ours && !(share > most) && !(ours.megabytes >= megabytes)));
}

async function commandRows(ours, peer, targets) {
  heading(
    `\`${ours.name}\``,
    'GLB Scope',
    peer === khronosValidator ? 'gltf-validator' : 'gltf-transform',
    'Ratio',
    'Target',
  );
  for (const name of [GIGABYTE, HUGE, NODES, ...OTHERS])
    beside(name, ...(await inTurns(RUNS, [ours, name], [peer, name])), targets[name]);
}

const SUITES = {
  validate() {
    const streamed = { target: '8× faster, under 300 MB', most: 1 / 8, megabytes: 300 };
    return commandRows(validate, khronosValidator, {
      [GIGABYTE]: streamed,
      [HUGE]: streamed,
      [NODES]: { target: 'at most 1.2×', most: 1.2 },
    });
  },

  inspect() {
    return commandRows(inspect, gltfTransform, {
      [GIGABYTE]: { target: '20× faster', most: 1 / 20 },
      [HUGE]: { target: 'reads it' },
      [NODES]: { target: '6× faster', most: 1 / 6 },
    });
  },

  async diff() {
    heading('`diff`', 'GLB Scope', 'gltf-validator on one file', 'Ratio', 'Target');
    const results = await inTurns(RUNS, [diff, ...withEdited(TERRAIN)], [khronosValidator, TERRAIN]);
    beside(`${TERRAIN}, one vertex moved`, ...results, { target: 'no slower', most: 1 });
  },

  async launch() {
    const until = (mark, result) => ({ seconds: result[mark] });
    heading('Launch', 'GLB Scope', 'Bare page, first frame', 'Ratio', 'Target');
    // These take under a second, of which Electron's own start varies by a third, so they get more runs.
    const [small, bare, huge] = await inTurns(3 * RUNS, [ourWindow, 'small'], [barePage, 'small'], [ourWindow, HUGE]);
    beside('to `structure-shown`, small file', until('structure-shown', small), bare, {
      target: 'at most 1.25×',
      most: 1.25,
    });
    beside('to `preview-shown`, small file', until('preview-shown', small), bare);
    const targets = {
      [TERRAIN]: { target: 'at most 1.5×', most: 1.5 },
      [NODES]: { target: 'half its time', most: 0.5 },
    };
    const loads = { 'small file': small, [HUGE]: huge };
    for (const name of [TERRAIN, NODES, ...OTHERS]) {
      const [ours, peer] = await inTurns(RUNS, [ourWindow, name], [barePage, name]);
      beside(`to \`preview-shown\`, ${name}`, until('preview-shown', ours), peer, targets[name]);
      loads[name] = ours;
    }

    heading('In the window', 'Measured', 'Target');
    const share = huge['structure-shown'] / small['structure-shown'];
    row(
      `launch to \`structure-shown\`, ${HUGE}`,
      `${short(huge['structure-shown'])} s, ${share.toFixed(2)}× the small file`,
      verdict('at most 1.25×', share <= 1.25),
    );
    for (const [name, { longestTask }] of Object.entries(loads)) {
      row(
        `longest UI task while loading, ${name}`,
        longestTask ? `${longestTask} ms` : 'under 50 ms',
        verdict('under 100 ms', longestTask < 100),
      );
    }
  },

  async rest() {
    const file = await input(TERRAIN);
    const { hex, table, idleDraws } = await ourWindowAtRest(file, statSync(file).size);
    heading(`At rest, ${TERRAIN}`, 'Measured', 'Target');
    for (const [view, times] of Object.entries({ hex, table }))
      row(`jump to paint, ${view}`, `${Math.round(median(times))} ms`, verdict('under 50 ms', median(times) < 50));
    row('draw calls in two idle seconds', idleDraws, verdict('none', idleDraws === 0));
  },

  async growth() {
    heading('Ten times the input', 'Time grows', 'Target');
    const pairs = [
      [[TERRAIN], [GIGABYTE]],
      [['10,000 nodes'], [NODES]],
    ];
    const cases = [
      ...[validate, inspect].flatMap((work) => pairs.map((pair) => [work, ...pair])),
      [diff, withEdited('terrain 10 MB'), withEdited(TERRAIN)],
      [diff, withEdited('10,000 nodes'), withEdited(NODES)],
    ];
    for (const [work, less, more] of cases) {
      const [from, to] = (await inTurns(RUNS, [work, ...less], [work, ...more])).map(({ seconds }) => seconds);
      const growth = to / from;
      row(
        `\`${work.name}\`, ${less[0]} to ${more[0]}`,
        `${short(growth)}×, from ${short(from)} s to ${short(to)} s`,
        verdict('at most 12×', growth <= 12),
      );
    }
  },
};

const unknown = positionals.find((name) => !(name in SUITES));
if (unknown) throw new Error(`There is no suite "${unknown}". Choose from ${Object.keys(SUITES).join(', ')}.`);
console.log(
  `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}. Medians of ${RUNS} warm runs.`,
);
const closeDisplay = await provideDisplay();
try {
  for (const name of positionals.length ? positionals : Object.keys(SUITES)) await SUITES[name]();
} finally {
  closeDisplay?.();
}
