// Finds where an answer goes on into a turn that the model should have left to somebody else.
import { quote } from '#shared/wording.ts';
import type { Sign } from './signal.ts';

/** A line that begins so may open another turn. */
const LABEL = /^[ \t]{0,4}(#{1,3} ?|\*\*)?(\p{Lu}\p{L}{0,11}|用户|助手)(?:\*\*)?[:：](?!\d)/gmu;
const SPEAKER = /^(?:user|human|assistant|用户|助手)$/i;
const ASKER = /^(?:Instruction|Input|Question|Prompt|Q)$/;
/**
 * These need no label at the start of a line. They are a role's name that is left when a template's
 * tokens are stripped, a label straight after a sentence, and the headings and preamble of Alpaca.
 */
const OPENS_TURN =
  /(?<=^|[.!?])(?:assistant|user)\n|(?<=[.!?。] ?)(?:USER|ASSISTANT|Human|Assistant):|^### (?:Instruction|Human)$|Below is an instruction that describes a task/m;
const QUESTION_AND_ANSWER = /^(Q|Question):[^\n]{1,500}\n{1,2}(?:A|Answer):/m;
const WANTS_TURNS =
  /dialog|conversation|transcript|chat log|role.?play|\bscript\b|user stor|persona\b|对话/i;
const WANTS_QUESTIONS =
  /\b(?:question(?!:)\w*|quiz\w*|faqs?|q&a|examples|test cases|interview|jokes?|riddles?|trivia|flash ?cards?|exercises?|problems)\b/i;

/** The prompt of a base model ends with the label of the answer, and the model goes on in its pattern. */
interface Pattern {
  labels: Set<string>;
  last: string | undefined;
}

function patternOf(question: string): Pattern {
  const labels = new Set(question.matchAll(LABEL).map(([, , label = '']) => label));
  const last = /(?:^|\s)(\p{L}+)[:：]\s*$/u.exec(question.slice(-20))?.[1];
  return { labels, last: last !== undefined && labels.has(last) ? last : undefined };
}

const wantsTurns = (question: string, { last = '' }: Pattern): boolean =>
  !SPEAKER.test(last) && WANTS_TURNS.test(question);

function isRunOn(
  [, mark, label = '']: RegExpExecArray,
  pattern: Pattern,
  question: string,
): boolean {
  const isHeading = mark?.startsWith('#') && /Instruction|Response/.test(label);
  if (SPEAKER.test(label) || isHeading) return !wantsTurns(question, pattern);
  if (pattern.last === undefined) return false;
  if (label === pattern.last) return true;
  return ASKER.test(label) && (pattern.labels.has(label) || !WANTS_QUESTIONS.test(question));
}

/** An answer may begin with a label of its own, such as the one that its prompt ends with. */
function isOwnLabel(label: string, pattern: Pattern, question: string): boolean {
  if (label === pattern.last) return true;
  return ASKER.test(label)
    ? /^Q/.test(label) && WANTS_QUESTIONS.test(question)
    : !/user|human/i.test(label);
}

function labelIn(prose: string, opening: number, question: string): RegExpExecArray | undefined {
  let pattern: Pattern | undefined;
  const tried = new Set<string>();
  for (const found of prose.matchAll(LABEL)) {
    const { 0: line, 2: label = '', index } = found;
    pattern ??= patternOf(question);
    if (tried.has(line) || (index <= opening && isOwnLabel(label, pattern, question))) continue;
    if (isRunOn(found, pattern, question)) return found;
    if (SPEAKER.test(label) || ASKER.test(label)) tried.add(line);
  }
  return undefined;
}

function unlabelledTurnIn(
  prose: string,
  opening: number,
  question: string,
): RegExpExecArray | undefined {
  const turn = OPENS_TURN.exec(prose);
  if (turn && !WANTS_TURNS.test(question)) return turn;
  const asked = QUESTION_AND_ANSWER.exec(prose);
  return asked && asked.index > opening && !WANTS_QUESTIONS.test(question) ? asked : undefined;
}

export function runOnIn(prose: string, question: string): Sign | undefined {
  const opening = prose.length - prose.trimStart().length;
  const found = labelIn(prose, opening, question) ?? unlabelledTurnIn(prose, opening, question);
  if (!found) return undefined;
  const words = found[0].replace(/(?<=:)[\s\S]*/, '').trim();
  const range = { start: found.index, end: prose.trimEnd().length };
  return { range, reason: `It runs on into another turn, at ${quote(words)}.` };
}
