import { quote } from '#shared/wording.ts';
import { withoutCode } from './prose.ts';
import { runOnIn } from './run-on.ts';
import type { Sign, Signal } from './signal.ts';

/** These are the marks of ChatML, Llama, Mistral, Gemma, Phi, DeepSeek and their like. */
const TOKEN =
  /<[|｜][\w▁ -]{1,40}[|｜]>|\[\/?(?:INST|TOOL_CALLS|TOOL_RESULTS|SYSTEM_PROMPT)\]|<<\/?SYS>>|<(?:start|end)_of_turn>|<(?:bos|eos|pad|unk|extra_id_\d{1,3})>|<\/s>|^<s>(?![\s\S]*<\/s>)/g;
const ABOUT_TOKENS = /\btokeni[sz]|special tokens?\b|chat template/i;
/** A prompt that is written out in its template has a token this close to its end. */
const END_OF_PROMPT = 40;

const isQuoted = (text: string, { 0: token, index }: RegExpExecArray): boolean =>
  /[`"']/.test(text.charAt(index - 1)) &&
  text.charAt(index + token.length) === text.charAt(index - 1);

function isTalkedAbout(token: string, question: string): boolean {
  if (ABOUT_TOKENS.test(question)) return true;
  const isInTemplate = [question.slice(0, END_OF_PROMPT), question.slice(-END_OF_PROMPT)].every(
    (end) => end.search(TOKEN) !== -1,
  );
  return question.includes(token) && !(isInTemplate && /^\s*[<[]/.test(question));
}

function tokenIn(prose: string, question: string): Sign | undefined {
  const excused = new Set(
    prose.includes('<s>') && !/<\/s>\s*$/.test(prose.slice(-40)) ? ['</s>'] : [],
  );
  for (const found of prose.matchAll(TOKEN)) {
    const { 0: token, index: start } = found;
    if (excused.has(token) || isQuoted(prose, found)) continue;
    if (isTalkedAbout(token, question)) excused.add(token);
    else
      return {
        range: { start, end: start + token.length },
        reason: `${quote(token)} is a token of a chat template.`,
      };
  }
  return undefined;
}

export const template: Signal = {
  id: 'template',
  label: 'Template',
  help: "A chat template's tokens, or turns that run on past the answer",
  holdsBack: true,
  reads: ['answer', 'reasoning', 'field'],
  find({ text, question, role }) {
    const prose = withoutCode(text);
    const sign =
      tokenIn(prose, question) ?? (role === 'answer' ? runOnIn(prose, question) : undefined);
    return sign ? [sign] : [];
  },
};
