import { z } from 'zod';
import { sameValue } from '../../json/exact.ts';
import { type Json, parseIfValid } from '../../json/value.ts';
import { isBlank, type TextRange } from '../../text.ts';
import { formatNumber, listOf, quote } from '../../wording.ts';
import { describePlace, type MarkableText, PLACE_KEYS } from '../markable-texts.ts';
import { listedOptions, optionChoices, optionNamed } from '../options.ts';
import type { Askable, QuestionType } from '../question-type.ts';
import type { Question } from '../rubric.ts';
import {
  foundAgain,
  isLost,
  MAX_SPAN_NOTE,
  rangeOfSpan,
  type Span,
  spanAt,
  storedSpan,
} from '../spans.ts';

const NONE = 'none';
const MAX_SPANS = 500;
const NAMED_PLACES = 4;

/** Only the quote is needed. Each further key narrows down where it is looked for. */
const givenSpan = storedSpan
  .extend({ label: z.string().or(z.number()), note: z.string().max(MAX_SPAN_NOTE).nullable() })
  .partial()
  .required({ quote: true })
  .strict();
type GivenSpan = z.infer<typeof givenSpan>;

/** Says why something is no span. */
type Fault = string;

/** Two are enough to tell that a quote is ambiguous. */
function rangesOf({ start, end, quote: words }: GivenSpan, text: string): TextRange[] {
  if (typeof start === 'number') {
    const offsets = { start, end: end ?? start + [...words].length, quote: words };
    return [rangeOfSpan(offsets, text) ?? []].flat();
  }
  const starts = new Set([text.indexOf(words), text.lastIndexOf(words)]);
  return [...starts].flatMap((at) => (at === -1 ? [] : { start: at, end: at + words.length }));
}

function locate(given: GivenSpan, texts: MarkableText[]): [MarkableText, TextRange] | Fault {
  const found = texts
    .filter(({ place }) => PLACE_KEYS.every((key) => (given[key] ?? place[key]) === place[key]))
    .flatMap((each) => rangesOf(given, each.text).map((range) => ({ each, range })));
  const [first, another] = found;
  if (!first) {
    const isPlaced = [...PLACE_KEYS, 'start'].some((key) => key in given);
    return `${quote(given.quote)} does not stand ${isPlaced ? 'at that place' : 'in the record'}.`;
  }
  if (!another) return [first.each, first.range];
  const places = [...new Set(found.map(({ each }) => quote(describePlace(each.place))))];
  const where = listOf(places.slice(0, NAMED_PLACES));
  return `${quote(given.quote)} stands more than once, in ${where}. Quote more of it, or add "turn", "side", "part", "field" or "start".`;
}

function readSpan(item: Json, { options = [] }: Question, record: Askable): Span | Fault {
  const { data: given, error } = givenSpan.safeParse(item);
  if (!given) {
    const [{ path = [], message = '' } = {}] = error.issues;
    return `${[...path, message].join(': ')}.`;
  }
  const label = optionNamed(given.label ?? (options.length === 1 ? options.join() : ''), options);
  if (label === undefined) return `Its "label" must be ${listedOptions(options, 'or')}.`;
  if (isBlank(given.quote) || !given.quote.isWellFormed())
    return 'Its "quote" must be whole characters, and more than spacing.';
  const found = locate(given, record.texts());
  const note = (given.note ?? '').trim().toWellFormed();
  return typeof found === 'string' ? found : spanAt(...found, { label, note });
}

function itemsIn(given: Json): Json[] | undefined {
  if (typeof given !== 'string') return [given].flat() as Json[];
  if (given.trim().toLowerCase() === NONE) return [];
  const parsed = parseIfValid(given);
  return parsed && typeof parsed === 'object' ? itemsIn(parsed) : undefined;
}

/** A span that is given again as it stands is kept, even if its label or its words are gone by now. */
function readAll(
  given: Json,
  question: Question,
  record: Askable,
  standing: Span[] = [],
): (Span | Fault)[] {
  const items = itemsIn(given);
  if (!items) return ['It is not JSON.'];
  if (items.length > MAX_SPANS) return [`It has more than ${formatNumber(MAX_SPANS)} spans.`];
  return items.map(
    (item) => standing.find((each) => sameValue(each, item)) ?? readSpan(item, question, record),
  );
}

function describeSpan(span: Span): string {
  const remarks = [span.note, isLost(span) && 'no longer in the record'].filter(Boolean);
  return `${span.label} ${quote(span.quote)}${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`;
}

/** The empty list says that there is nothing to mark, which is an answer too. */
export const span: QuestionType<Span[]> = {
  name: 'span',
  label: 'Spans of text',
  settings: ['options'],
  control: 'spans',
  stored: z.array(storedSpan),
  choices: optionChoices,
  read(...given) {
    const spans = readAll(...given);
    if (!spans.every((each) => typeof each !== 'string')) return undefined;
    return [...new Map(spans.map((each) => [JSON.stringify(each), each])).values()];
  },
  whyUnfit: (...given) => readAll(...given).find((each) => typeof each === 'string'),
  allowed: ({ options = [] }) =>
    `spans as JSON, as in [{"quote": "some words", "label": ${quote(options[0] ?? '')}, "note": "why"}], or ${NONE}`,
  refit: (spans, record) => spans.map((each) => foundAgain(each, record.texts())),
  terms: (spans) => [...new Set(spans.map(({ label }) => label))],
  describe: (spans) => spans.map(describeSpan).join('; ') || NONE,
  combine(answers) {
    const all = answers.flatMap(({ name, value }) =>
      value.map(({ visibleBefore: _, ...each }) => ({ ...each, reviewer: name })),
    );
    const found = all.filter((each) => !isLost(each));
    // An empty list would claim that the reviewers had seen nothing to mark.
    return found.length === 0 && all.length > 0 ? undefined : found;
  },
};
