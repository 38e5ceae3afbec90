// How each type of column is stored in Parquet.
import type { SchemaElement } from 'hyparquet';
import type { Json } from '#shared/json/value.ts';
import { asWritten } from '../conversation/values.ts';
import type { ColumnType } from './columns.ts';

type Element = Omit<SchemaElement, 'name'>;

const REQUIRED = { repetition_type: 'REQUIRED' } as const;
const TEXT: Element = { type: 'BYTE_ARRAY', converted_type: 'UTF8' };
const JSON_TEXT: Element = {
  type: 'BYTE_ARRAY',
  converted_type: 'JSON',
  logical_type: { type: 'JSON' },
};
const INTEGER: Element = { type: 'INT64' };

const listOf = (element: Element, ...inner: SchemaElement[]): [Element, ...SchemaElement[]] => [
  { converted_type: 'LIST', num_children: 1 },
  { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
  { name: 'element', ...REQUIRED, ...element },
  ...inner,
];

const [MESSAGES, ...IN_MESSAGES] = listOf(
  { num_children: 2 },
  { name: 'role', ...REQUIRED, ...TEXT },
  { name: 'content', ...REQUIRED, ...TEXT },
);

const ELEMENTS: Record<ColumnType, [Element, ...SchemaElement[]]> = {
  string: [TEXT],
  mixed: [TEXT],
  bool: [{ type: 'BOOLEAN' }],
  int: [INTEGER],
  'long-int': [INTEGER],
  float: [{ type: 'DOUBLE' }],
  json: [JSON_TEXT],
  strings: listOf(TEXT),
  turns: listOf(JSON_TEXT),
  messages: [MESSAGES, ...IN_MESSAGES],
  input: [{ num_children: 1 }, { name: 'messages', ...REQUIRED, ...MESSAGES }, ...IN_MESSAGES],
};

export function elementsOf(name: string, type: ColumnType): SchemaElement[] {
  const [outer, ...inner] = ELEMENTS[type];
  return [{ name, repetition_type: 'OPTIONAL', ...outer }, ...inner];
}

/** The writer copies a value before it makes JSON of it, and only a raw number keeps its digits then. */
function withRawNumbers(value: Json): unknown {
  return JSON.parse(JSON.stringify(value), (_key, each, { source = '' }) =>
    typeof each === 'number' ? JSON.rawJSON(source) : each,
  );
}

export function asStored(value: Json | undefined, type: ColumnType): unknown {
  if (value === undefined || value === null) return null;
  if (type === 'int' || type === 'long-int') return BigInt(String(value));
  if (type === 'mixed') return asWritten(value);
  if (type === 'float') return Number(String(value));
  return type === 'json' || type === 'turns' ? withRawNumbers(value) : value;
}
