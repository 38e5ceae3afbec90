import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { QueryField } from '#shared/kinds.ts';
import { endsInPattern, FIELD, parseQuery, termFor } from '#shared/query/parse.ts';
import { childPath, PATH } from '#shared/query/path.ts';
import type { KeyColumn, Selection } from '#shared/queue.ts';
import { formatNumber } from '#shared/wording.ts';
import { engineQuery } from '../../app/engine.ts';
import { useSession } from '../../app/session.ts';

export interface Suggestion {
  label: string;
  help: string;
  /** This is the whole query after the suggestion is taken. */
  query: string;
}

/** What is being typed at the end of a query. `before` is all that comes before it. */
export interface TypedTerm {
  what: 'field' | 'path' | 'value';
  before: string;
  /** The field of a value, or the path above a key. */
  field: string;
  typed: string;
}

const SHOWN = 12;
const START = String.raw`(?<=(?:^|[\s(])-?)`;
const PATTERNS: [TypedTerm['what'], RegExp][] = [
  ['value', new RegExp(String.raw`${START}(${FIELD}):([^\s()"<>*]*)$`)],
  ['path', new RegExp(String.raw`${START}(${PATH}|\$)(?:\.([^\s.:()["]*)|(?<=\$))$`)],
  ['field', new RegExp(String.raw`${START}()([a-z_]*|q\.[\w.-]*)$`)],
];

function typingIn(query: string): TypedTerm | undefined {
  const isInPhrase = query.replace(/\\./g, '').split('"').length % 2 === 0;
  for (const [what, pattern] of isInPhrase || endsInPattern(query) ? [] : PATTERNS) {
    const match = pattern.exec(query);
    if (!match) continue;
    const [, field = '', typed = ''] = match;
    return { what, before: query.slice(0, match.index), field, typed };
  }
  return undefined;
}

/** A term that only lacks its end is no mistake yet, and the list stays as it is meanwhile. */
export function isUnfinished(query: string): boolean {
  const { what, typed } = typingIn(query) ?? {};
  return what === 'path' || (what === 'value' && typed === '') || endsInPattern(query);
}

function fieldSuggestions(
  { before, typed }: TypedTerm,
  fields: QueryField[],
  keys: KeyColumn[],
): Suggestion[] {
  const named = fields
    .filter(({ name }) => name.startsWith(typed))
    .map(({ name, help }) => ({ label: `${name}:`, help, query: `${before}${name}:` }));
  const ofKeys = keys
    .filter(({ name }) => name.toLowerCase().startsWith(typed))
    .map(({ name }) => `${childPath('$', name)}:`)
    .map((label) => ({ label, help: 'A key of the records', query: before + label }));
  const path = { label: '$.', help: 'Any place in the record', query: `${before}$.` };
  return typed === ''
    ? [...named.slice(0, SHOWN - 1), path]
    : [...named, ...ofKeys].slice(0, SHOWN);
}

/** Suggestions are counted within what the earlier terms find, if those only narrow the list. */
function narrowing(before: string): string {
  const query = before.replace(/-$/, '');
  try {
    return parseQuery(query).type === 'or' ? '' : query;
  } catch {
    return '';
  }
}

export function useSuggestions(
  query: string | undefined,
  scope: Omit<Selection, 'query'>,
): Suggestion[] {
  const fields = useSession((session) => session.catalogue.fields);
  const typing = query === undefined ? undefined : typingIn(query);
  const { what = 'field', before = '', field = '', typed = '' } = typing ?? {};
  const request = { selection: { ...scope, query: narrowing(before) }, field, typed };
  const { queryKey, queryFn } = engineQuery(
    what === 'path' ? 'completePath' : 'completeValue',
    request,
  );
  const { data } = useQuery({
    queryKey: ['suggestions', ...queryKey],
    queryFn: async (context) => ({
      what,
      field,
      found: (await queryFn?.({ ...context, queryKey })) ?? [],
    }),
    enabled: what !== 'field',
    placeholderData: keepPreviousData,
  });
  const { data: keys = [] } = useQuery({
    ...engineQuery('listKeyColumns', { ...scope, query: '' }),
    enabled: what === 'field' && typed !== '',
  });
  if (!typing) return [];
  if (what === 'field') return fieldSuggestions(typing, fields, keys);

  // A field's known values are offered at once, and their counts follow.
  const known = fields.find(({ name }) => name === field)?.values ?? [];
  const isCounted = data?.field === field && data.what === what;
  return (isCounted ? data.found : known.map((text) => ({ text, count: undefined })))
    .filter(({ text }) => text.toLowerCase().includes(typed.toLowerCase()))
    .slice(0, 2 * SHOWN)
    .map(({ text, count }) => ({
      label: text,
      help: count === undefined ? '' : formatNumber(count),
      query: what === 'path' ? before + text : `${before}${termFor(field, text)} `,
    }));
}
