import { input } from './inputs.js';

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

const medianFigures = (runs) =>
  Object.fromEntries(Object.keys(runs[0]).map((figure) => [figure, median(runs.map((run) => run[figure]))]));

/**
 * Runs jobs, each a function and the names of its inputs, in turns, so that a change in the machine's speed falls on all
 * alike. The first job is run once beforehand, to warm the caches. Gives each job's medians, or nothing if it fails.
 */
export async function inTurns(rounds, ...jobs) {
  const run = async ([work, ...names]) => work(...(await Promise.all(names.map(input))));
  await run(jobs[0]);
  const results = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, job] of jobs.entries()) if (!results[i].includes(undefined)) results[i].push(await run(job));
  }
  return results.map((runs) => (runs.includes(undefined) ? undefined : medianFigures(runs)));
}
