// Joins the rows that must stay in one split, since training on one would give another away.
import { createHash } from 'node:crypto';
import type { Message } from '#shared/conversation.ts';
import { memoised } from '#shared/memoised.ts';
import { withoutSpacing } from '#shared/text.ts';
import type { RowTexts } from '../likeness/compared-rows.ts';
import { Groups } from '../likeness/groups.ts';
import { LeakingRows, type ReadRow } from '../likeness/near-duplicates.ts';
import { mostSharers } from '../likeness/templates.ts';
import { withoutCase } from '../likeness/wording.ts';
import { digestOf } from '../review/binding.ts';

/** Each completes "These rows are joined by …". */
const CAUSES = {
  prompt: 'the same prompt',
  beginning: 'being the beginning of one another',
  wording: 'nearly the same prompt or long answer',
};

interface Digests {
  /** These are of the whole prompt, and of that with its answer. */
  prompt: string;
  conversation: string;
  /** This is of the prompt without its system turns. */
  question: string;
  /** These are the first two, of each shorter conversation that the prompt begins with. */
  beginnings: { prompt: string; conversation: string }[];
}

/** Case, spacing, line endings and Unicode form make no other prompt. */
const turnKey = ({ role, content }: Message): string => {
  const words = withoutSpacing(withoutCase(content));
  return words === '' ? '' : `${role} ${words} `;
};

function digestsOf({ prompt, answer }: RowTexts): Digests {
  const soFar = createHash('sha256');
  const digest = (): string => soFar.copy().digest().toString('base64url', 0, 12);
  const ends = [...prompt, { role: 'assistant', content: answer }].flatMap((message) => {
    const before = message.role === 'assistant' ? digest() : undefined;
    soFar.update(turnKey(message));
    return before === undefined ? [] : { prompt: before, conversation: digest() };
  });
  const { prompt: whole = '', conversation = '' } = ends.pop() ?? {};
  const asked = prompt.filter(({ role }) => role !== 'system');
  const question = digestOf(asked.map(turnKey).join(''));
  return { prompt: whole, conversation, question, beginnings: ends };
}

export class SplitGroups {
  readonly #groups: Groups;
  readonly #leaking: LeakingRows;
  /** Holds one row for each name that rows are joined by. */
  readonly #rowsByName = new Map<string, number>();
  /** Holds the rows whose prompt is another, and has this question or begins with this prompt. */
  readonly #sharers = new Map<string, number[]>();
  readonly #beginnings: [row: number, conversation: string][] = [];
  readonly #causes: [row: number, cause: string][] = [];
  #prompts = 0;

  constructor(rows: number, read: ReadRow) {
    this.#groups = new Groups(rows);
    this.#leaking = new LeakingRows(rows, this.#groups, read);
  }

  /** Joins the row to the others that have this name. `cause` says what the name is of. */
  joinByName(row: number, name: string, cause: string): void {
    this.#join(
      row,
      memoised(this.#rowsByName, name, () => row),
      cause,
    );
  }

  add(row: number, texts: RowTexts): void {
    if (texts.prompt.length > 0) this.#addPrompt(row, digestsOf(texts));
    if (this.#leaking.join(row)) this.#causes.push([row, CAUSES.wording]);
  }

  /** Gives each row's group. A question or an opening that many prompts share is a template. */
  finish(): Groups {
    for (const [row, conversation] of this.#beginnings)
      this.#join(row, this.#rowsByName.get(conversation), CAUSES.beginning);
    const most = mostSharers(this.#prompts);
    for (const [name, rows] of this.#sharers) {
      if (rows.length > most) continue;
      const isQuestion = name.startsWith('question');
      const other = isQuestion ? rows[0] : this.#rowsByName.get(name);
      for (const row of rows) this.#join(row, other, isQuestion ? CAUSES.prompt : CAUSES.beginning);
    }
    return this.#groups;
  }

  /** Says what joins the rows of a group, the commonest cause first. */
  causesOf(group: number): string[] {
    const causes = this.#causes.filter(([row]) => this.#groups.of(row) === group);
    const counted = [...Map.groupBy(causes, ([, cause]) => cause)];
    return counted.sort(([, a], [, b]) => b.length - a.length).map(([cause]) => cause);
  }

  #addPrompt(row: number, { prompt, conversation, question, beginnings }: Digests): void {
    const isNew = !this.#rowsByName.has(prompt);
    this.joinByName(row, prompt, CAUSES.prompt);
    this.#rowsByName.set(conversation, row);
    if (!isNew) return;
    this.#prompts += 1;
    for (const name of [`question ${question}`, ...beginnings.map((each) => each.prompt)])
      memoised(this.#sharers, name, () => []).push(row);
    for (const each of beginnings) this.#beginnings.push([row, each.conversation]);
  }

  #join(row: number, other: number | undefined, cause: string): void {
    if (other === undefined || this.#groups.of(row) === this.#groups.of(other)) return;
    this.#groups.join(row, other);
    this.#causes.push([row, cause]);
  }
}
