// Groups turns as they are drawn, with each result beside the call that it answers.
import {
  answerAt,
  type CallPart,
  type Conversation,
  callsAnswered,
  partsOf,
  type Turn,
} from '#shared/conversation.ts';
import { isWithin } from '#shared/json/pointer.ts';

/** A turn, with the results of its calls. The keys move from one step to the next. */
export interface Step {
  turn: Turn;
  /** This is the turn's place in the conversation. */
  index: number;
  results: Map<CallPart, Turn>;
  /** It is a result that stands by itself, and answers this earlier call. */
  answers?: CallPart;
}

/** A result that other turns keep apart from its call stays where the model saw it. */
export function stepsOf(turns: Turn[], firstIndex = 0): Step[] {
  const answered = callsAnswered(turns);
  const steps: Step[] = [];
  for (const [at, turn] of turns.entries()) {
    const answers = answered.get(turn);
    const last = steps.at(-1);
    if (answers && last?.turn.parts.includes(answers)) last.results.set(answers, turn);
    else steps.push({ turn, index: firstIndex + at, results: new Map(), answers });
  }
  return steps;
}

export const turnsIn = ({ turn, results }: Step): Turn[] => [turn, ...results.values()];

export function holdsPointer(step: Step, pointer: string): boolean {
  return turnsIn(step).some(({ parts }) => parts.some((part) => isWithin(pointer, part.pointer)));
}

/** Gives the beginning of everything that is written in a step. */
export function plainTextOf(step: Step, length: number): string {
  const turns = turnsIn(step);
  const texts = turns.flatMap(({ parts }) =>
    parts.flatMap((part) => ('text' in part ? part.text : [])),
  );
  const calls = partsOf(turns, 'call').map((call) => `${call.name} ${call.arguments}`);
  return [...texts, ...calls].map((text) => text.slice(0, length)).join('\n');
}

/** Gives all that a step shows of the record once it is drawn, with its names and other keys. */
export function allTextOf(step: Step): string {
  const turns = turnsIn(step);
  return [
    plainTextOf(step, Number.POSITIVE_INFINITY),
    ...turns.flatMap(({ name, callId }) => [name, callId]),
    ...turns.flatMap(({ otherKeys }) => otherKeys.map(({ key, json }) => `${key} ${json}`)),
    ...partsOf(turns, 'call').map(({ id }) => id),
    ...partsOf(turns, 'media').map(({ source }) => (source.startsWith('data:') ? '' : source)),
  ].join('\n');
}

/** Leaves out all that the model did not see before it answered. */
export function promptOf({ given, turns, pair }: Conversation): Conversation {
  return { given, turns: turns.slice(0, pair?.chosenAt ?? answerAt(turns)), otherKeys: [] };
}
