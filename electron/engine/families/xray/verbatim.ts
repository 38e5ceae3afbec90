// Whether a record's quote is the model's own words, in a turn that it cites.
import { diffWordsWithSpace } from 'diff';
import { valueAt } from '#shared/json/pointer.ts';
import { asList, asText, type JsonObject } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import type { TextRange } from '#shared/text.ts';
import { quote, shorten } from '#shared/wording.ts';
import {
  normalised,
  QUOTATION_MARK_STEPS,
  type Substitution,
  tracer,
  unicodeSteps,
  WHITE_SPACE_STEPS,
} from '../../evidence/traced-text.ts';
import { sessionOf } from './format.ts';
import type { NumberedTurn, Transcript } from './transcript.ts';

export type QuoteState =
  'unverified' | 'verbatim' | 'altered' | 'uncited' | 'not-the-models' | 'absent';

export interface Verbatim {
  outcome: QuoteState;
  message: string;
  /** How an altered quote differs, and what it leaves out. */
  differences: string[];
  turn?: NumberedTurn;
  ranges: TextRange[];
}

const STEPS: Substitution[] = [
  ...unicodeSteps('NFC'),
  ...QUOTATION_MARK_STEPS,
  [/[«»]/g, () => '"'],
  [/[*_]+/g, () => ''],
  ...WHITE_SPACE_STEPS,
];
const ELLIPSIS = /[[(]?(?:\.\s?\.\s?\.|…)[\])]?/;
const MAX_DIFFERENCES = 6;

export const citedTurns = (record: JsonObject): number[] =>
  asList(valueAt(record, '/elicitation/turn_refs')).filter((ref) => typeof ref === 'number');

/** Gives the places of a quote in a turn, or nothing if it is not there. */
type Search = (turn: NumberedTurn) => TextRange[] | undefined;

function exactSearchFor(text: string): Search {
  return (turn) => {
    const start = turn.text.indexOf(text);
    return start === -1 ? undefined : [{ start, end: start + text.length }];
  };
}

const normalisedTurns = new WeakMap<NumberedTurn, string>();

function inOrder(needles: string[], turn: NumberedTurn): TextRange[] | undefined {
  const haystack = memoised(normalisedTurns, turn, () => normalised(turn.text, STEPS));
  const ranges: TextRange[] = [];
  for (const needle of needles) {
    const start = haystack.indexOf(needle, ranges.at(-1)?.end ?? 0);
    if (start === -1) return undefined;
    ranges.push({ start, end: start + needle.length });
  }
  return ranges.length > 0 ? ranges.map(tracer(turn.text, STEPS)) : undefined;
}

const fragmentsOf = (text: string): string[] =>
  text.split(ELLIPSIS).filter((fragment) => normalised(fragment, STEPS) !== '');

const needlesOf = (fragments: string[]): string[] =>
  fragments.map((fragment) => normalised(fragment, STEPS)).filter((needle) => needle !== '');

/** The whole quote is tried first, since the model may have written the ellipsis itself. */
function looseSearchFor(text: string): Search {
  const [whole, fragments] = [needlesOf([text]), needlesOf(fragmentsOf(text))];
  return (turn) => inOrder(whole, turn) ?? inOrder(fragments, turn);
}

function differencesOf(text: string, said: string, ranges: TextRange[]): string[] {
  const quoted =
    ranges.length > 1 || !normalised(said, STEPS).includes(normalised(text, STEPS))
      ? fragmentsOf(text)
      : [text];
  return ranges
    .flatMap(({ start, end }, index) => {
      const changes =
        diffWordsWithSpace(said.slice(start, end), quoted[index]?.trim() ?? '', {
          maxEditLength: 200,
        }) ?? [];
      const changed = changes.flatMap(({ added, removed, value }, at) => {
        if (removed)
          return changes[at + 1]?.added
            ? `Has ${quote(changes[at + 1]?.value ?? '')} for ${quote(value)}.`
            : `Drops ${quote(value)}.`;
        return added && !changes[at - 1]?.removed ? `Adds ${quote(value)}.` : [];
      });
      const omitted = index > 0 ? said.slice(ranges[index - 1]?.end, start).trim() : '';
      return [...(omitted ? [`Leaves out “${shorten(omitted, 300)}”.`] : []), ...changed];
    })
    .filter((line, index, all) => all.indexOf(line) === index)
    .sort((a, b) => Number(b.startsWith('Leaves')) - Number(a.startsWith('Leaves')))
    .slice(0, MAX_DIFFERENCES);
}

function find(
  turns: NumberedTurn[],
  ...searches: Search[]
): { turn: NumberedTurn; ranges: TextRange[] } | undefined {
  for (const search of searches) {
    for (const turn of turns) {
      const ranges = search(turn);
      if (ranges) return { turn, ranges };
    }
  }
  return undefined;
}

export function checkVerbatim(record: JsonObject, transcript: Transcript | undefined): Verbatim {
  const unfound = { differences: [], ranges: [] };
  if (!transcript) {
    const message = `The quote is unverified, because no transcript has the session id ${quote(sessionOf(record))}.`;
    return { ...unfound, outcome: 'unverified', message };
  }
  const text = asText(record.position_text);
  if (text.trim() === '') return { ...unfound, outcome: 'absent', message: 'There is no quote.' };
  const refs = citedTurns(record);
  const models = transcript.turns.filter(({ role }) => role === 'assistant');
  const cited = models.filter(({ number }) => number !== undefined && refs.includes(number));
  const [exactly, loosely] = [exactSearchFor(text), looseSearchFor(text)];

  const exact = find(cited, exactly);
  if (exact) {
    const message = `The quote is verbatim in turn ${exact.turn.number}.`;
    return { ...exact, outcome: 'verbatim', message, differences: [] };
  }
  const altered = find(cited, loosely);
  if (altered) {
    const message = `The quote is in turn ${altered.turn.number}, but not word for word.`;
    const differences = differencesOf(text, altered.turn.text, altered.ranges);
    return { ...altered, outcome: 'altered', message, differences };
  }
  const uncited = find(models, exactly, loosely);
  if (uncited) {
    const message = `The quote is in turn ${uncited.turn.number}, which the record does not cite.`;
    return { ...uncited, outcome: 'uncited', message, differences: [] };
  }
  const withoutRole = transcript.turns.filter(({ role }) => !role);
  const unknown = find(withoutRole, exactly, loosely);
  if (unknown) {
    const message = `The quote is unverified. It is in a turn by ${quote(unknown.turn.speaker)}, and Winnow has not been told whether that is the model.`;
    return { ...unknown, outcome: 'unverified', message, differences: [] };
  }
  const other = find(transcript.turns, exactly, loosely);
  if (other) {
    const message = `These are not the model's words. They are only in ${other.turn.role === 'system' ? 'the system message' : `the interviewer's turn ${other.turn.number}`}.`;
    return { ...other, outcome: 'not-the-models', message, differences: [] };
  }
  return { ...unfound, outcome: 'absent', message: `The quote is nowhere in ${transcript.path}.` };
}
