// A rubric is a record too, so it has the editor, live findings and a history.
import schema from '#schemas/rubric.schema.json' with { type: 'json' };
import { toFailure } from '#shared/errors.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import { parseQuery } from '#shared/query/parse.ts';
import { foldedOption } from '#shared/rubrics/options.ts';
import { QUESTION_TYPES, typeOf } from '#shared/rubrics/question-types/index.ts';
import {
  type Question,
  questionsIn,
  RUBRIC_KIND,
  type RubricFile,
} from '#shared/rubrics/rubric.ts';
import { likelyMeant, listOf, quote } from '#shared/wording.ts';
import type { Kind } from '../kind.ts';
import type { Report, Rule } from '../validation/rule.ts';

const SETTINGS = ['options', 'min', 'max'] as const;
const TYPE_NAMES = QUESTION_TYPES.map(({ name }) => name);

export const isRubricFile = (value: JsonObject): boolean => Object.hasOwn(value, 'winnow_rubric');

const asRubric = (record: JsonObject): RubricFile => record as unknown as RubricFile;

/** Gives the places of the texts that have stood before. */
function repeatsIn(texts: string[]): number[] {
  return texts.flatMap((text, index) => (texts.indexOf(text) < index ? [index] : []));
}

const questionId: Rule = {
  id: 'question-id',
  summary: 'No two questions have the same id, in any letter case, and none has the id `status`.',
  reads: ['/questions'],
  check({ record, report }) {
    const ids = asRubric(record).questions.map(({ id }) => id.toLowerCase());
    const refuse = (index: number, message: string): void =>
      report({ pointer: `/questions/${index}/id`, message });
    for (const index of repeatsIn(ids)) refuse(index, 'An earlier question has this id.');
    if (ids.includes('status'))
      refuse(ids.indexOf('status'), 'The verdict goes by "status". Choose another id.');
  },
};

function describeUnknown(type: string): string {
  const likely = likelyMeant(type, TYPE_NAMES);
  const advice = likely ? `Did you mean ${quote(likely)}?` : `Use ${listOf(TYPE_NAMES, 'or')}.`;
  return `There is no type of question ${quote(type)}. ${advice}`;
}

function* faultsOf(question: Question, pointer: string): Generator<Report> {
  const { type, options = [], min, max } = question;
  if (!TYPE_NAMES.includes(type))
    return yield { pointer: `${pointer}/type`, message: describeUnknown(type) };
  for (const setting of SETTINGS) {
    const isNeeded = typeOf(question).settings.includes(setting);
    if (isNeeded && question[setting] === undefined)
      yield { pointer, message: `A question of the type ${quote(type)} needs ${quote(setting)}.` };
    if (!isNeeded && question[setting] !== undefined)
      yield {
        pointer: `${pointer}/${setting}`,
        message: `A question of the type ${quote(type)} takes no ${quote(setting)}.`,
      };
  }
  if (min !== undefined && max !== undefined && min >= max)
    yield { pointer: `${pointer}/max`, message: `It must be more than "min", which is ${min}.` };
  const folded = options.map(foldedOption);
  for (const index of repeatsIn(folded))
    yield { pointer: `${pointer}/options/${index}`, message: 'An earlier option is the same.' };
  if (folded.includes(''))
    yield { pointer: `${pointer}/options/${folded.indexOf('')}`, message: 'This option is blank.' };
}

const questionSettings: Rule = {
  id: 'question-settings',
  summary:
    'Each question has a known type, the options or the range that it needs, and no option twice.',
  reads: ['/questions'],
  check({ record, report }) {
    for (const [index, question] of questionsIn(asRubric(record)).entries())
      for (const fault of faultsOf(question, `/questions/${index}`)) report(fault);
  },
};

const appliesTo: Rule = {
  id: 'applies-to',
  summary: '`applies_to` is a query.',
  reads: ['/applies_to'],
  check({ record, report }) {
    try {
      parseQuery(asText(record.applies_to));
    } catch (error) {
      report({ pointer: '/applies_to', message: toFailure(error).message });
    }
  },
};

export const rubricKind: Kind = {
  name: RUBRIC_KIND,
  label: 'Rubric',
  pluralLabel: 'Rubrics',
  version: 1,
  checks: {
    schemas: { main: schema as JsonObject, referenced: [] },
    rules: [questionId, questionSettings, appliesTo],
  },
  display: {
    columns: [{ id: 'applies_to', label: 'Applies to', pointer: '/applies_to', width: 240 }],
    excerpt: (value) => asText(value.name),
    searchText: (value) => asText(value.name),
  },
};
