import AxeBuilder from '@axe-core/playwright';

/** A line for each serious or critical violation that axe finds within the selectors, or in the whole page. */
export async function seriousViolations(page, ...selectors) {
  // Electron cannot open the blank page that axe otherwise works in.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  for (const selector of selectors) axe.include(selector);
  const { violations } = await axe.analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}
