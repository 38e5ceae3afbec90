// What each field of the query language means in SQL. The records table is always `r`.

import type { KindInfo } from '#shared/kinds.ts';
import { queryError } from '#shared/query/parse.ts';
import { AUDIT_STATES, STATUSES } from '#shared/review.ts';
import { slugOf } from '#shared/wording.ts';
import {
  type Condition,
  comparedText,
  equals,
  type Field,
  IN_SLICE,
  indexed,
  keyIn,
  like,
  likePattern,
  literal,
  measured,
  related,
  type SqlQuery,
  states,
  type ValueRows,
} from './conditions.ts';
import { HAS_RUBRIC_ANSWER, HAS_SPLIT_ANSWER } from './question-fields.ts';
import { CONVERSATION_FIELDS, EXCERPT_FIELD, NOTE_FIELD, sharingName } from './read-fields.ts';
import { SLOTS } from './summaries.ts';
import { TEAM_FIELDS, TEAM_STATES } from './team-fields.ts';

/** The keys of records as JSON, by the name of a list that lasts while the workspace is open. */
export type NamedLists = Map<string, string>;

const HAS_ALTERNATIVE = `EXISTS (SELECT 1 FROM tags t CROSS JOIN tags u ON u.name = 'prompt' AND u.value = t.value
  CROSS JOIN records o ON o.key = u.record_key
  WHERE t.record_key = r.key AND t.name = 'prompt' AND o.key <> r.key AND o.missing = 0)`;
const IMPORTED_AT = `(SELECT unixepoch(at, 'subsec') * 1000 FROM revisions WHERE record_key = r.key AND number = 1)`;
const EXPORTED = `SELECT record_key FROM exported_records WHERE export_id = ? AND record_key ${IN_SLICE}`;
const SAMPLED = `SELECT member_key AS record_key, name AS value FROM samples
  CROSS JOIN draw_members ON draw_id = id AND is_drawn = 1`;
const IN_POPULATION = `SELECT member_key AS record_key, name AS value FROM samples s
  CROSS JOIN draw_members m ON draw_id = s.id
  CROSS JOIN records o ON o.key = member_key AND o.judged = m.judged`;
const PATHS =
  'SELECT key AS record_key, (SELECT path FROM files WHERE id = file_id) AS value FROM records';

export const ownColumn = (column: string): ValueRows => ({
  sql: `SELECT key AS record_key, ${column} AS value FROM records`,
  parameters: [],
});

/** Use this for a state that has a partial index. */
const rare = (sql: string): Condition => indexed(literal(sql));

const marked = (column: string): Condition => ({
  ...literal(`r.${column} = 1`),
  candidates: [{ sql: `SELECT key FROM records WHERE ${column} = 1`, parameters: [] }],
});

function withCandidates(condition: SqlQuery, sql: string): Condition {
  return { ...condition, tallied: false, candidates: [{ ...condition, sql }] };
}

function idContaining(value: string): Condition {
  const match = { sql: like('r.id'), parameters: [`%${likePattern(value)}%`] };
  const byIndex = `SELECT r.key FROM records r INDEXED BY all_records_by_id WHERE ${match.sql}`;
  return withCandidates(match, byIndex);
}

function inFiles({ sql, parameters }: SqlQuery): Condition {
  const byIndex = `SELECT key FROM records WHERE file_id IN (${sql})`;
  return withCandidates({ sql: `+r.file_id IN (${sql})`, parameters }, byIndex);
}

function tag(name: string, help: string, values: string[]): Field {
  const rows = `SELECT record_key, value FROM tags WHERE name = '${name}'`;
  return { ...related(name, help, rows), values: [...new Set(values)] };
}

const namesOf = ({ id, aliases = [] }: KindInfo['columns'][number]): string[] => [id, ...aliases];

function columnFields(kinds: KindInfo[]): Field[] {
  const uses = kinds.flatMap((kind) =>
    kind.columns.flatMap((column, index) =>
      namesOf(column).map((name) => ({ name, kind, column, slot: SLOTS[index] })),
    ),
  );
  return [...Map.groupBy(uses, ({ name }) => name)].map(([name, named]) => ({
    name,
    help: named[0]?.column.label ?? name,
    kinds: named.map(({ kind }) => kind.name),
    headings: named.map(({ column }) => slugOf(column.label).replaceAll('-', '_')),
    values: [...new Set(named.flatMap(({ column }) => column.values ?? []))],
    rows: {
      sql: named
        .map(
          ({ kind, slot }) =>
            `SELECT key AS record_key, ${slot} AS value FROM records WHERE +kind = '${kind.name}'`,
        )
        .join(' UNION ALL '),
      parameters: [],
    },
    condition(term) {
      // The plus keeps SQLite on the index that gives the order, where it can stop after one page.
      const matches = named.map(({ kind, slot }) => ({
        kind,
        ...(comparedText(`r.${slot}`, term) ?? equals(`+r.${slot}`, term)),
      }));
      const parameters = matches.flatMap((match) => [match.kind.name, ...match.parameters]);
      const sql = `(${matches.map((each) => `(+r.kind = ? AND ${each.sql})`).join(' OR ')})`;
      const byIndex = matches.map(
        ({ sql }) => `SELECT r.key FROM records r WHERE r.kind = ? AND ${sql.replace('+r.', 'r.')}`,
      );
      return withCandidates({ sql, parameters }, byIndex.join(' UNION ALL '));
    },
  }));
}

/** A user's kind may have a column with one of these names. */
const SHAREABLE_FIELDS = [
  ...CONVERSATION_FIELDS,
  NOTE_FIELD,
  measured('findings', 'How many errors and warnings, as in >0', 'number', 'r.errors + r.warnings'),
];

function shareableAndColumnFields(kinds: KindInfo[]): Field[] {
  const fields = new Map(SHAREABLE_FIELDS.map((field) => [field.name, field]));
  for (const column of columnFields(kinds)) {
    const field = fields.get(column.name);
    fields.set(column.name, field ? sharingName(field, column) : column);
  }
  return [...fields.values()];
}

const namesInSql = (kinds: KindInfo[]): string => kinds.map(({ name }) => `'${name}'`).join(', ');

/** An answer to a prompt that has a match of its own. */
function promptHasEvidence(kinds: KindInfo[]): string {
  const answers = namesInSql(kinds.filter(({ lanes }) => lanes));
  const prompts = namesInSql(kinds.filter(({ holdsPrompt }) => holdsPrompt));
  return `(+r.kind IN (${answers}) AND EXISTS (
    SELECT 1 FROM refs x JOIN files f ON f.path = x.path JOIN records p ON p.file_id = f.id
    WHERE x.record_key = r.key AND f.root_id = (SELECT root_id FROM files WHERE id = r.file_id)
    AND +p.evidence > 0 AND +p.kind IN (${prompts})))`;
}

function exportFields(lists: NamedLists): Field[] {
  return [
    {
      name: 'export',
      help: 'The number of an export that holds it',
      values: [],
      condition: ({ value }) => keyIn(EXPORTED, [value]),
    },
    {
      name: 'list',
      help: 'Records that an export or a bulk action has just named',
      values: [],
      condition({ value, range }) {
        const keys = lists.get(value);
        if (keys === undefined)
          throw queryError('That list is gone. Open it again from where it was named.', range);
        const listed = keyIn(`SELECT value FROM json_each(?) WHERE value ${IN_SLICE}`, [keys]);
        return { ...listed, mustGather: true };
      },
    },
  ];
}

export function queryFields(kinds: KindInfo[], ruleIds: string[], lists: NamedLists): Field[] {
  const vocabularies = kinds.flatMap(({ vocabulary }) => vocabulary ?? []);
  const ids = (list: 'checklist' | 'interventions'): string[] =>
    vocabularies.flatMap((each) => each[list].map(({ id }) => id));
  return [
    {
      name: 'status',
      help: 'The verdict',
      values: STATUSES,
      rows: ownColumn('status'),
      condition: (term) => indexed(equals('r.status', term, true)),
    },
    states('is', 'State in this workspace', {
      unaudited: "r.audit <> 'here'",
      audited: rare("r.audit = 'here'"),
      unwritten: marked('unwritten'),
      conflicted: marked('conflicted'),
      missing: marked('missing'),
      reviewable: `r.kind IN (${namesInSql(kinds.filter(({ vocabulary }) => vocabulary))})`,
      ...TEAM_STATES.is,
    }),
    states('has', 'Findings, flags and evidence', {
      error: rare('r.errors > 0'),
      warning: rare('r.warnings > 0'),
      flag: rare('r.flags > 0'),
      evidence: rare('r.evidence > 0'),
      'prompt-evidence': promptHasEvidence(kinds),
      'near-duplicate': keyIn(
        `SELECT record_key FROM near_duplicates WHERE record_key ${IN_SLICE}`,
      ),
      alternative: HAS_ALTERNATIVE,
      correction: keyIn(
        `SELECT record_key FROM tags WHERE name = 'correction' AND record_key ${IN_SLICE}`,
      ),
      ...TEAM_STATES.has,
      'rubric-answer': HAS_RUBRIC_ANSWER,
      'split-answer': HAS_SPLIT_ANSWER,
    }),
    {
      ...states(
        'audit',
        'Where the verdict comes from',
        Object.fromEntries(AUDIT_STATES.map((state) => [state, `r.audit = '${state}'`])),
      ),
      headings: ['verdict_from'],
    },
    tag('flag', 'A flag that is set', ids('checklist')),
    tag('rule', 'A rule that has a finding', ruleIds),
    { ...tag('label', 'A failure label', []), headings: ['labels'] },
    tag('intervention', 'A declared edit', ids('interventions')),
    {
      name: 'reviewer',
      help: 'Who gave the verdict',
      values: [],
      rows: ownColumn('reviewer'),
      condition: (term) => indexed(equals('+r.reviewer', term)),
    },
    ...shareableAndColumnFields(kinds),
    EXCERPT_FIELD,
    ...TEAM_FIELDS,
    measured('errors', 'How many, as in >0', 'number', 'r.errors'),
    measured('warnings', 'How many, as in >0', 'number', 'r.warnings'),
    measured('flags', 'How many are set, as in >1', 'number', 'r.flags'),
    {
      ...measured('matches', 'How much leak evidence, as in >1', 'number', 'r.evidence'),
      headings: ['evidence'],
    },
    measured('imported', 'When it was first imported', 'time', IMPORTED_AT),
    related('sample', 'Drawn in this sample', SAMPLED),
    related('population', 'Unchanged since this sample was drawn from it', IN_POPULATION),
    ...exportFields(lists),
    {
      name: 'kind',
      help: 'The kind of record',
      values: kinds.map(({ name }) => name),
      rows: ownColumn('kind'),
      condition: (term) => equals('r.kind', term, true),
    },
    {
      name: 'id',
      headings: ['record'],
      help: 'Part of the id',
      values: [],
      condition: ({ value }) => idContaining(value),
    },
    {
      name: 'root',
      help: 'The folder that refs count from',
      values: [],
      condition(term) {
        const match = equals('o.path', term);
        const files = `SELECT f.id FROM files f JOIN roots o ON o.id = f.root_id WHERE ${match.sql}`;
        return inFiles({ ...match, sql: files });
      },
    },
    {
      name: 'path',
      headings: ['file'],
      help: 'Part of the path',
      values: [],
      rows: { sql: PATHS, parameters: [] },
      condition({ value }) {
        const part = likePattern(value.replaceAll('\\', '/').replace(/^\.\//, ''));
        const sql = `SELECT id FROM files WHERE ${like('path')}`;
        return inFiles({ sql, parameters: [`%${part}%`] });
      },
    },
  ];
}
