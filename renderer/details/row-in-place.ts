import type { DetailRow, DetailSection } from '../../main/asset/details';

/**
 * The new sections, with one row where it was in the old. A value that stops being a default goes elsewhere, and if its
 * control went along, that would lose the keyboard while it is being typed in.
 */
export function withRowInPlace(next: DetailSection[], before: DetailSection[], pointer: string): DetailSection[] {
  const isIt = (row: DetailRow): boolean => row.pointer === pointer;
  const row = next.flatMap(({ rows }) => rows).find(isIt);
  const old = before.find(({ rows }) => rows.some(isIt));
  if (!row || !old) return next;
  const sections = next.map(({ title, rows }) => ({ title, rows: rows.filter((each) => !isIt(each)) }));
  const home = sections.find(({ title }) => title === old.title) ?? { title: old.title, rows: [] };
  if (!sections.includes(home)) sections.push(home);
  home.rows.splice(old.rows.findIndex(isIt), 0, row);
  return sections.filter(({ rows }) => rows.length);
}

/** Tells a section from the others, even from one with the same title. */
export function sectionKey(sections: DetailSection[], index: number): string {
  const { title } = sections[index] as DetailSection;
  return `${title} ${sections.slice(0, index).filter((each) => each.title === title).length}`;
}
