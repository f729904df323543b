import type { Problem, ProblemGroup } from '../../main/asset/problem';

/** A line of the list: a group, or one of its repeats. */
export interface Row {
  key: string;
  /** The key of the row that it is folded under. */
  parent?: string;
  level: number;
  group: ProblemGroup;
  /** For a group, its first. */
  problem: Problem;
  isRepeat: boolean;
  /** Absent when nothing is folded under it. */
  expanded?: boolean;
}

export interface RowFilter {
  /** By severity. */
  hidden: readonly boolean[];
  text: string;
}

export function visibleRows(groups: readonly ProblemGroup[], open: ReadonlySet<string>, filter: RowFilter): Row[] {
  const wanted = filter.text.trim().toLowerCase();
  const has = (...texts: (string | undefined)[]): boolean => texts.some((text) => text?.toLowerCase().includes(wanted));

  function rowsOf(group: ProblemGroup, parent?: string): Row[] {
    const { key, code, title, problems, symptoms } = group;
    const level = parent ? 2 : 1;
    const repeats = problems
      .map((problem, i): Row => ({ key: `${key}#${i}`, parent: key, level: level + 1, group, problem, isRepeat: true }))
      .filter(({ problem }) => has(code, title, problem.message, problem.subject, problem.pointer));
    const folded = symptoms.flatMap((symptom) => rowsOf(symptom, key));
    const problem = repeats[0]?.problem ?? (folded.length ? problems[0] : undefined);
    if (!problem) return [];
    const below = [...(problems.length > 1 ? repeats : []), ...folded];
    const expanded = below.length ? open.has(key) : undefined;
    return [{ key, parent, level, group, problem, isRepeat: false, expanded }, ...(expanded ? below : [])];
  }

  return groups.filter((group) => !filter.hidden[group.severity]).flatMap((group) => rowsOf(group));
}
