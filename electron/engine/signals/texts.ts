// Says which texts of a conversation are read for signals, and what each of them answers.
import { answerAt, type Conversation, type Turn, textOf } from '#shared/conversation.ts';
import { textsIn } from '../conversation/sides.ts';
import type { ReadText } from './signal.ts';

/** A long conversation has many answers, so each is given only the first turn and the latest few. */
const TURNS_OF_PROMPT = 3;

function* textsOfAnswer(turn: Turn, prompt: string[]): Generator<ReadText> {
  const asked = { prompt, question: prompt.at(-1) ?? '' };
  const last = turn.parts.findLast(({ type }) => type === 'text');
  const hasCall = turn.parts.some(({ type }) => type === 'call');
  for (const part of turn.parts) {
    const { pointer } = part;
    if (part.type === 'text') {
      const { text, isRefusal } = part;
      yield {
        ...asked,
        pointer,
        text,
        role: 'answer',
        isRefusal,
        leadsToCall: hasCall || part !== last,
      };
    } else {
      const role = part.type === 'reasoning' ? 'reasoning' : 'field';
      for (const placed of textsIn(part)) yield { ...asked, ...placed, role };
    }
  }
}

function* textsOfTurn(turn: Turn, prompt: string[]): Generator<ReadText> {
  if (turn.role === 'assistant') return yield* textsOfAnswer(turn, prompt);
  for (const placed of turn.parts.flatMap(textsIn))
    yield { ...placed, role: 'given', question: '', prompt: [] };
}

/** The rejected side of a pair is meant to be bad, so it is not read. */
export function textsOfConversation({ turns, answers = [], cutOff }: Conversation): ReadText[] {
  const texts: ReadText[] = [];
  let prompt: string[] = [];
  for (const turn of [...turns, ...answers.flatMap((each) => each.turns)]) {
    const ofTurn = [...textsOfTurn(turn, prompt)];
    if (cutOff && turn === turns[answerAt(turns)]) {
      const spoken = ofTurn.findLast(({ role }) => role === 'answer');
      // A model that runs out of tokens while it reasons has said nothing aloud.
      if (spoken) spoken.cutOff = cutOff;
      else
        ofTurn.push({
          pointer: turn.pointer,
          text: '',
          role: 'answer',
          question: '',
          prompt,
          cutOff,
        });
    }
    for (const text of ofTurn) texts.push(text);
    if (turn.role === 'user' || turn.role === 'system')
      prompt = [...prompt.slice(0, 1), ...prompt.slice(1).slice(1 - TURNS_OF_PROMPT), textOf(turn)];
  }
  return texts;
}
