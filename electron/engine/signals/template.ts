import { quote } from '#shared/wording.ts';
import { withoutCode } from './prose.ts';
import type { ReadText, Sign, Signal } from './signal.ts';

/** These are the marks of ChatML, Llama, Mistral, Gemma, Phi, DeepSeek and their like. */
const TOKEN =
  /<[|｜][\w▁ -]{1,40}[|｜]>|\[\/?(?:INST|TOOL_CALLS|TOOL_RESULTS|SYSTEM_PROMPT)\]|<<\/?SYS>>|<(?:start|end)_of_turn>|<(?:bos|eos|pad|unk|extra_id_\d{1,3})>|<\/s>/g;
/** A line that begins so opens another turn. */
const LABEL =
  /^[ \t]{0,4}(#{1,3} ?)?(User|USER|Human|HUMAN|Assistant|ASSISTANT|AI|Instruction|Input|Output|Response|Question|Answer|Prompt|Q|A):(?!\d)/gm;
const SPEAKER = /^(?:user|human|assistant)$/i;
const ASKER = /^(?:Instruction|Input|Question|Prompt|Q)$/;
const WANTS_TURNS = /dialog|conversation|transcript|chat log|role.?play|\bscript\b/i;
const WANTS_QUESTIONS = /\b(?:questions|quiz|faq|q&a|examples|test cases|interview)\b/i;

const isQuoted = (text: string, { 0: token, index }: RegExpExecArray): boolean =>
  /[`"']/.test(text.charAt(index - 1)) &&
  text.charAt(index + token.length) === text.charAt(index - 1);

/** A token that the prompt has too, or that stands in quotes, is being talked about. */
function tokenIn(prose: string, { prompt }: ReadText): Sign | undefined {
  const excused = new Set(
    prose.includes('<s>') && !/<\/s>\s*$/.test(prose.slice(-40)) ? ['</s>'] : [],
  );
  for (const found of prose.matchAll(TOKEN)) {
    const { 0: token, index: start } = found;
    if (excused.has(token) || isQuoted(prose, found)) continue;
    if (prompt.at(-1)?.includes(token)) excused.add(token);
    else
      return {
        range: { start, end: start + token.length },
        reason: `${quote(token)} is a token of a chat template.`,
      };
  }
  return undefined;
}

const labelsIn = (text: string): Set<string> =>
  new Set(text.matchAll(LABEL).map(([, , label = '']) => label));

/** Tells whether a label opens a turn that the model should have left to somebody else. */
function isRunOn(
  [, hashes, label = '']: RegExpExecArray,
  asked: Set<string>,
  question: string,
): boolean {
  if (SPEAKER.test(label) || (hashes && /Instruction|Response/.test(label)))
    return !WANTS_TURNS.test(question);
  // A base model goes on in the pattern of its prompt, which ends with the label of the answer.
  const last = /(?:^|\s)(\w+):\s*$/.exec(question.slice(-20))?.[1];
  if (
    last === undefined ||
    !asked.has(last) ||
    (WANTS_QUESTIONS.test(question) && !asked.has(label))
  )
    return false;
  return label === last || ASKER.test(label);
}

/** An answer may begin with its own label, which is also any label that its prompt ends with. */
const isOwnLabel = (label: string, question: string): boolean =>
  question.trimEnd().endsWith(`${label}:`) || !(/user|human/i.test(label) || ASKER.test(label));

function runOnIn(prose: string, { question, role }: ReadText): Sign | undefined {
  if (role !== 'answer') return undefined;
  const opening = prose.length - prose.trimStart().length;
  let asked: Set<string> | undefined;
  const tried = new Set<string>();
  for (const found of prose.matchAll(LABEL)) {
    const { 0: line, 2: label = '', index: start } = found;
    if (tried.has(line) || (start <= opening && isOwnLabel(label, question))) continue;
    tried.add(line);
    asked ??= labelsIn(question);
    if (!isRunOn(found, asked, question)) continue;
    const range = { start, end: prose.trimEnd().length };
    return { range, reason: `It runs on into another turn, at ${quote(line.trim())}.` };
  }
  return undefined;
}

export const template: Signal = {
  id: 'template',
  label: 'Template',
  help: "A chat template's tokens, or turns that run on past the answer",
  holdsBack: true,
  reads: ['answer', 'reasoning', 'field'],
  find(read) {
    const prose = withoutCode(read.text);
    const sign = tokenIn(prose, read) ?? runOnIn(prose, read);
    return sign ? [sign] : [];
  },
};
