// Joins the rows that must stay in one split, since training on one would give another away.
import { memoised } from '#shared/memoised.ts';
import type { RowTexts } from '../likeness/compared-rows.ts';
import { Groups } from '../likeness/groups.ts';
import { LeakingRows, type ReadRow } from '../likeness/near-duplicates.ts';
import { mostSharers } from '../likeness/templates.ts';
import { digestsOf, type RowDigests } from './row-digests.ts';

/** Each completes "These rows are joined by …". */
const CAUSES = {
  prompt: 'the same prompt',
  beginning: 'being the beginning of one another',
  turn: 'the same long turn',
  wording: 'nearly the same prompt or long answer',
};

interface Continuations {
  rows: number[];
  /** These are the distinct ways in which they go on. */
  ways: Set<string>;
  isLongConversation: boolean;
}

export class SplitGroups {
  readonly #groups: Groups;
  readonly #leaking: LeakingRows;
  /** Holds one row for each name that rows are joined by. */
  readonly #rowsByName = new Map<string, number>();
  /** Each holds the rows that have a question, or a long turn, in common. */
  readonly #byQuestion = new Map<string, number[]>();
  readonly #byLongTurn = new Map<string, number[]>();
  /** Counts the prompts under each system prompt, and gives each row the count of its own. */
  readonly #systems = new Map<string, { prompts: number }>();
  readonly #systemOf: { prompts: number }[] = [];
  /** Holds the rows that go on from a prompt or a conversation. */
  readonly #continuations = new Map<string, Continuations>();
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

  /** Gives each row's group. What many prompts share is a template, and so is a short opening. */
  finish(): Groups {
    const most = mostSharers(this.#prompts);
    for (const [name, { rows, ways, isLongConversation }] of this.#continuations) {
      if (ways.size > most && !isLongConversation) continue;
      for (const row of rows) this.#join(row, this.#rowsByName.get(name), CAUSES.beginning);
    }
    const joinAll = (rows: number[], cause: string): void => {
      for (const row of rows) this.#join(row, rows[0], cause);
    };
    for (const rows of this.#byQuestion.values()) {
      // Of a question and a system prompt that both recur, the commoner one is the template.
      const isRarer = rows.every((row) => (this.#systemOf[row]?.prompts ?? 0) > rows.length);
      if (rows.length <= most || isRarer) joinAll(rows, CAUSES.prompt);
    }
    for (const rows of this.#byLongTurn.values())
      if (rows.length <= most) joinAll(rows, CAUSES.turn);
    return this.#groups;
  }

  /** Says what joins the rows of a group, the commonest cause first. */
  causesOf(group: number): string[] {
    const causes = this.#causes.filter(([row]) => this.#groups.of(row) === group);
    const counted = [...Map.groupBy(causes, ([, cause]) => cause)];
    return counted.sort(([, a], [, b]) => b.length - a.length).map(([cause]) => cause);
  }

  #addPrompt(row: number, digests: RowDigests): void {
    const { prompt, conversation, question, system, beginnings, longTurns } = digests;
    const isNew = !this.#rowsByName.has(prompt);
    this.joinByName(row, prompt, CAUSES.prompt);
    this.#rowsByName.set(conversation, row);
    for (const turn of longTurns) memoised(this.#byLongTurn, turn, () => []).push(row);
    if (!isNew) return;
    this.#prompts += 1;
    const uses = memoised(this.#systems, system, () => ({ prompts: 0 }));
    uses.prompts += 1;
    this.#systemOf[row] = uses;
    memoised(this.#byQuestion, question, () => []).push(row);
    for (const [at, beginning] of beginnings.entries()) {
      const way = beginnings[at + 1]?.prompt ?? prompt;
      this.#addContinuation(row, beginning.prompt, way, false);
      this.#addContinuation(row, beginning.conversation, way, beginning.isLong);
    }
  }

  #addContinuation(row: number, name: string, way: string, isLongConversation: boolean): void {
    const { rows, ways } = memoised(this.#continuations, name, () => ({
      rows: [],
      ways: new Set<string>(),
      isLongConversation,
    }));
    rows.push(row);
    ways.add(way);
  }

  #join(row: number, other: number | undefined, cause: string): void {
    if (other === undefined || this.#groups.of(row) === this.#groups.of(other)) return;
    this.#groups.join(row, other);
    this.#causes.push([row, cause]);
  }
}
