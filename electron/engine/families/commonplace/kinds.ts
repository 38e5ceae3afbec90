import { OUTCOMES } from '#shared/families/commonplace/reviews.ts';
import {
  asList,
  asText,
  asTexts,
  isObject,
  type JsonObject,
  stringsIn,
} from '#shared/json/value.ts';
import type { Column, Display, Kind, Links, Ref } from '../../kind.ts';
import { readMarkdown } from '../../markdown/document.ts';
import { fieldPointer, placeProblems } from '../../markdown/places.ts';
import type { Rule } from '../../validation/rule.ts';
import { DOCUMENT_RULES, documentProblems, TYPE_RULE } from './check.ts';
import { stemOf, TYPES } from './layout.ts';
import { isInLibrary } from './project-files.ts';

const fieldsOf = ({ frontmatter }: JsonObject): JsonObject =>
  isObject(frontmatter) ? frontmatter : {};

const column = (id: string, label: string, more: Partial<Column> = {}): Column => ({
  id,
  label,
  pointer: fieldPointer(id),
  ...more,
});

function refsAt(...keys: string[]): Links['refs'] {
  return (value) =>
    keys.flatMap((role): Ref[] => {
      const target = asText(fieldsOf(value)[role]);
      return target && !isInLibrary(target) ? [{ role, target, pointer: fieldPointer(role) }] : [];
    });
}

const titleOf = ({ headings }: JsonObject): string =>
  asTexts(headings)
    .find((each) => each.startsWith('# '))
    ?.slice(2) ?? '';

const rulesOf = (identity?: string): Rule[] =>
  DOCUMENT_RULES.filter(({ only }) => only === identity).map(({ id, summary }) => ({
    id,
    summary,
    reads: [],
  }));

export const typedDocument: Kind = {
  name: 'typed-document',
  label: 'Typed document',
  pluralLabel: 'Typed documents',
  version: 2,
  syntax: 'markdown',
  checks: {
    consultsFiles: true,
    rules: [{ ...TYPE_RULE, reads: [] }, ...rulesOf()],
    check({ text, markdown = readMarkdown(text) }, place) {
      return placeProblems(markdown, text, documentProblems(markdown, place));
    },
  },
  display: {
    columns: [column('type', 'Type', { width: 220 })],
    excerpt: (value) => titleOf(value) || asText(fieldsOf(value).description),
    searchText: (value) => [...stringsIn(value.frontmatter), asText(value.body)].join('\n'),
  },
};

export const plainText: Kind = {
  ...typedDocument,
  name: 'text',
  label: 'Plain Markdown',
  pluralLabel: 'Plain Markdown',
  checks: { ...typedDocument.checks, rules: [] },
  display: { ...typedDocument.display, columns: [] },
};

function kindOf(
  identity: string,
  label: string,
  { links, display }: { links?: Links; display?: Partial<Display> } = {},
): Kind {
  return {
    ...typedDocument,
    name: stemOf(identity),
    label,
    pluralLabel: `${label}s`,
    checks: { ...typedDocument.checks, rules: rulesOf(identity) },
    links,
    display: { ...plainText.display, ...display },
  };
}

const NOTE = column('note', 'Note', { width: 280 });

export const TYPED_KINDS: Kind[] = [
  kindOf(TYPES.result, 'Review result', {
    links: { refs: refsAt('note', 'criterion') },
    display: {
      columns: [
        column('outcome', 'Outcome', { values: OUTCOMES }),
        column('model', 'Model'),
        NOTE,
        column('criterion', 'Criterion', { width: 280 }),
      ],
      excerpt(value) {
        const [first] = asList(fieldsOf(value).findings);
        return isObject(first) ? asText(first.reason) : '';
      },
    },
  }),
  kindOf(TYPES.gate, 'Review gate', {
    display: { excerpt: (value) => asText(fieldsOf(value).description) },
  }),
  kindOf(TYPES.spec, 'Type spec'),
  kindOf(TYPES.decision, 'Full-pass decision', {
    links: { refs: refsAt('merge-target') },
    display: { columns: [column('disposition', 'Disposition')] },
  }),
  kindOf(TYPES.closing, 'Full-pass closing', {
    display: { columns: [column('closing-status', 'Closing')] },
  }),
  kindOf(TYPES.packet, 'Full-pass report', {
    links: { refs: refsAt('note', 'merge-target') },
    display: {
      columns: [column('disposition', 'Disposition'), column('resolution', 'Resolution'), NOTE],
    },
  }),
  kindOf(TYPES.plan, 'Revision plan', {
    display: { excerpt: (value) => asText(fieldsOf(value).purpose) },
  }),
  kindOf(TYPES.connect, 'Connect report', {
    links: { refs: refsAt('source') },
    display: { columns: [column('source', 'Source', { width: 280 })] },
  }),
];
