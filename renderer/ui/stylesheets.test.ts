import { expect, test } from 'vitest';

const STYLESHEETS = import.meta.glob('../**/*.css', {
  query: '?raw',
  import: 'default',
  eager: true,
});

// A stylesheet stays in the page once its screen has been shown, so a second one would restyle that screen.
test('no two stylesheets define one class', () => {
  const defined = Object.values(STYLESHEETS).flatMap((text) => [
    ...new Set(text.match(/^\.[\w-]+(?=,$| \{$)/gm)),
  ]);
  expect(defined.length).toBeGreaterThan(100);
  expect(defined.filter((name, at) => defined.indexOf(name) !== at)).toEqual([]);
});
