// The manual is built into the window from the project's own pages, so it needs no network.

const TEXTS = import.meta.glob<string>(['../../../{README,CHANGELOG}.md', '../../../docs/*.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const PICTURES = import.meta.glob<string>('../../../docs/images/*.png', {
  import: 'default',
  eager: true,
});
const PROJECT = '../../../';
const FRONT_PAGE = 'README.md';

/** `path` counts from the project's folder. */
export interface Place {
  path: string;
  anchor?: string;
}

export interface Entry extends Place {
  title: string;
}

export interface Chapter {
  title: string;
  entries: Entry[];
}

export const textOf = (path: string): string | undefined => TEXTS[PROJECT + path];

/** Spells a heading as GitHub does in a link to it. */
export const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

function resolve(from: string, link: string): Place {
  const { protocol, pathname, hash } = new URL(link, `manual:/${from}`);
  return { path: protocol === 'manual:' ? pathname.slice(1) : '', anchor: hash.slice(1) };
}

/** Gives nothing for a link that leaves the manual. */
export function placeLinked(from: string, link: string): Place | undefined {
  const place = resolve(from, link);
  return textOf(place.path) === undefined ? undefined : place;
}

export const pictureLinked = (from: string, link: string): string | undefined =>
  PICTURES[PROJECT + resolve(from, link).path];

interface Part {
  heading: string;
  text: string;
}

function partsOf(path: string): Part[] {
  // A comment in a block of commands begins as a heading does.
  const text = (textOf(path) ?? '').replace(/^```.*?^```/gms, (code) => code.replaceAll('#', ''));
  return text.split(/^#+ /m).flatMap((part) => {
    const [heading = ''] = part.split('\n', 1);
    return heading === '' ? [] : [{ heading, text: part }];
  });
}

function pagesListedIn(text: string): Entry[] {
  const rows = text.matchAll(/^\| \[(.+?)\]\(([^)#]+\.md)\) \|/gm);
  return Array.from(rows, ([, title = '', path = '']) => ({ title, path }));
}

/** The README's tables of pages are the table of contents. */
export const CONTENTS: Chapter[] = [
  { title: 'Winnow', entries: [{ title: 'What Winnow is for', path: FRONT_PAGE }] },
  ...partsOf(FRONT_PAGE)
    .map(({ heading, text }) => ({ title: heading, entries: pagesListedIn(text) }))
    .filter(({ entries }) => entries.length > 0),
];

/** Gives each page that has all the words under one heading. Pages that name them there come first. */
export function searchManual(query: string): Chapter[] {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  const hasAll = (text: string): boolean =>
    words.every((word) => text.toLowerCase().includes(word));
  const found = CONTENTS.flatMap(({ entries }) => entries).map(({ title, path }) => ({
    title,
    entries: partsOf(path)
      .filter(({ text }) => hasAll(text))
      .map(({ heading }) => ({
        title: heading.replaceAll('`', ''),
        path,
        anchor: anchorOf(heading),
      })),
  }));
  const isNamed = ({ entries }: Chapter): number =>
    Number(entries.some(({ title }) => hasAll(title)));
  return found.filter(({ entries }) => entries.length > 0).sort((a, b) => isNamed(b) - isNamed(a));
}
