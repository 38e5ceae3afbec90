// The row has a list of turns, as OpenAI, Anthropic, Gemini and ShareGPT have it, perhaps as JSON text.
import { answerAt, type Turn } from '#shared/conversation.ts';
import { asList, type JsonObject } from '#shared/json/value.ts';
import { REPLY_LISTS, replyIn } from '../replies.ts';
import { readTurns, turnListIn } from '../turns.ts';
import { filledKeyAmong, isFilled } from '../values.ts';
import { isSameTurn } from './pairs.ts';
import { answerUnder, questionAndAnswerKeys, readHistory } from './question-answer.ts';
import type { ReadRow, Shape } from './shape.ts';

const USUAL_KEYS = ['messages', 'conversations'];
const OTHER_KEYS = ['conversation', 'contents', 'traj', 'trajectory', 'dialog', 'dialogue', 'chat'];
const ANSWER_KEYS = ['response', 'completion', 'output'];

/** Beside a prompt or an instruction with its answer, a list under another key is what that is about. */
export function turnListKey(row: JsonObject): string | undefined {
  const hasTurns = (key: string): boolean => asList(turnListIn(row[key])).length > 0;
  const usual = USUAL_KEYS.find(hasTurns);
  if (usual) return usual;
  const [question = ''] = questionAndAnswerKeys(row) ?? [];
  const isTask = ['prompt', 'instruction'].includes(question) && isFilled(row[question]);
  return isTask ? undefined : OTHER_KEYS.find(hasTurns);
}

const emptyListKey = (row: JsonObject): string | undefined =>
  questionAndAnswerKeys(row) ? undefined : USUAL_KEYS.find((key) => turnListIn(row[key]));

export function listedTurns(row: JsonObject): ReadRow {
  const key = turnListKey(row) ?? emptyListKey(row) ?? '';
  const listed = readTurns(turnListIn(row[key]), `/${key}`);
  const history = readHistory(row);
  // A history may only repeat the turns.
  const isRepeated = history.every((turn) => listed.some((other) => isSameTurn(turn, other)));
  const start = Math.max(
    0,
    listed.findIndex(({ role }) => role !== 'system'),
  );
  const turns = isRepeated
    ? listed
    : [...listed.slice(0, start), ...history, ...listed.slice(start)];
  return { turns, keys: [key, 'history'], pointer: `/${key}` };
}

/** After a whole run, `answer` holds what was expected, and another key may repeat the last answer. */
function answerBeside(row: JsonObject, turns: Turn[]): Pick<ReadRow, 'turns' | 'keys'> | undefined {
  const last = turns[answerAt(turns)];
  if (last && last === turns.at(-1)) return undefined;
  const reply = replyIn(row, '');
  if (reply) return { turns: reply, keys: [...REPLY_LISTS, 'output'] };
  const key = filledKeyAmong(row, last ? ANSWER_KEYS : [...ANSWER_KEYS, 'answer']);
  const answer = key === undefined ? undefined : answerUnder(row, key);
  return last && isSameTurn(last, answer?.turns[0]) ? undefined : answer;
}

export const turnList: Shape = {
  tellingKeys: USUAL_KEYS,
  recognises: (row) => (turnListKey(row) ?? emptyListKey(row)) !== undefined,
  read(row) {
    const listed = listedTurns(row);
    const { turns, keys, pointer } = listed;
    // Winnow's own export may repeat its messages as a prompt and a completion, for TRL.
    if (Array.isArray(row.prompt) && Array.isArray(row.completion))
      return { ...listed, keys: [...keys, 'prompt', 'completion'] };
    const answer = answerBeside(row, turns);
    if (!answer) return listed;
    return { turns: [...turns, ...answer.turns], keys: [...keys, ...answer.keys], pointer };
  },
};
