import axe from 'axe-core';

/** Switches to a theme, and lists what axe finds there. */
export async function seriousViolations(page, colorScheme) {
  await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  // Only the colours differ between the themes.
  const runOnly = colorScheme === 'dark' ? ['color-contrast'] : undefined;
  return page.evaluate(
    async (options) => {
      const { violations } = await window.axe.run(options);
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
    },
    { resultTypes: ['violations'], runOnly },
  );
}
