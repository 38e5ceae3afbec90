import { expect, test } from 'vitest';
import { CONTENTS, pictureLinked, placeLinked, searchManual } from './pages.ts';

test('the contents list every page of the manual once', () => {
  const listed = CONTENTS.flatMap(({ entries }) => entries.map(({ path }) => path));
  const pages = Object.keys(import.meta.glob('/docs/*.md')).map((path) => path.slice(1));
  expect(listed.sort()).toEqual(['CHANGELOG.md', 'README.md', ...pages].sort());
});

test('every page that a screen names for its help exists', () => {
  const sources = import.meta.glob('/renderer/**/*.tsx', { query: '?raw', eager: true });
  const named = Object.values(sources).flatMap(({ default: source }) =>
    Array.from(source.matchAll(/manualPage: '(.*?)'/g), ([, page]) => page),
  );
  expect(named).toContain('auditing.md');
  expect(named.filter((page) => !placeLinked('docs/terms.md', page))).toEqual([]);
});

test.each([
  ['README.md', 'docs/terms.md', { path: 'docs/terms.md', anchor: '' }],
  ['docs/terms.md', '#scenes', { path: 'docs/terms.md', anchor: 'scenes' }],
  ['docs/terms.md', '../CHANGELOG.md', { path: 'CHANGELOG.md', anchor: '' }],
  ['README.md', 'https://example.org/README.md', undefined],
  ['README.md', 'LICENSE', undefined],
])('from %s, the link %s leads to %j', (from, link, place) => {
  expect(placeLinked(from, link)).toEqual(place);
});

test('a picture is found from the README and from a page', () => {
  expect(pictureLinked('README.md', 'docs/images/evidence.png')).toMatch(/evidence\.png$/);
  expect(pictureLinked('docs/terms.md', 'images/evidence.png')).toMatch(/evidence\.png$/);
});

test('a search gives the headings under which all its words stand', () => {
  const [{ title, entries }] = searchManual(
    'ORPHANED frontmatter candidate provenance publication',
  );
  expect([title, entries.map(({ anchor }) => anchor)]).toEqual(['Terms', ['knowledge-bases']]);
  expect(searchManual('orphaned xylophone')).toEqual([]);
});
