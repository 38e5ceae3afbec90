import type { QueryField } from '#shared/kinds.ts';

export interface Suggestion {
  label: string;
  help: string;
  /** The whole query once it is taken. */
  query: string;
}

const SHOWN = 12;

/** Completes the field or value at the end of a query. */
export function suggestionsFor(query: string, fields: QueryField[]): Suggestion[] {
  const match = /(?<=^|[\s(])-?([a-z_]*)(?::([\w-]*))?$/.exec(query);
  const isInPhrase = query.split('"').length % 2 === 0;
  if (!match || isInPhrase) return [];
  const [, name = '', value] = match;
  if (value === undefined) {
    const before = query.slice(0, query.length - name.length);
    return fields
      .filter((field) => field.name.startsWith(name))
      .map((field) => ({
        label: `${field.name}:`,
        help: field.help,
        query: `${before}${field.name}:`,
      }))
      .slice(0, SHOWN);
  }
  const before = query.slice(0, query.length - value.length);
  return (fields.find((field) => field.name === name)?.values ?? [])
    .filter((candidate) => candidate.includes(value))
    .map((candidate) => ({ label: candidate, help: '', query: `${before}${candidate} ` }))
    .slice(0, SHOWN);
}
