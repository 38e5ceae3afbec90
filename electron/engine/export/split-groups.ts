// Joins the rows that must stay in one split, since training on one would give another away.

import { ScratchLists, ScratchMap } from '../files/scratch.ts';
import type { Job } from '../job.ts';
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

/** `way` is the digest of how the row goes on. */
type Continuation = [row: number, way: string, isLongConversation: boolean];

const SHARED = { leastLength: 2 };

/** Notes why each row was joined to another. */
class Joins {
  readonly #rows: number[] = [];
  readonly #causes: string[] = [];

  add(row: number, cause: string): void {
    this.#rows.push(row);
    this.#causes.push(cause);
  }

  /** Says what joins the rows of a group, the commonest cause first. */
  causesOf(group: number, groups: Groups): string[] {
    const causes = this.#causes.filter((_, at) => groups.of(this.#rows[at] as number) === group);
    const counted = [...Map.groupBy(causes, (cause) => cause)];
    return counted.sort(([, a], [, b]) => b.length - a.length).map(([cause]) => cause);
  }
}

export interface JoinedRows {
  /** These are all that were added. */
  rows: number[];
  groups: Groups;
  joins: Joins;
}

export class SplitGroups implements Disposable {
  readonly #resources = new DisposableStack();
  /** Holds what is needed only while rows are added. */
  readonly #whileAdding = this.#resources.use(new DisposableStack());
  readonly #rows: number[] = [];
  readonly #size: number;
  readonly #groups: Groups;
  readonly #leaking: LeakingRows;
  /** Holds one row for each name that rows are joined by. */
  readonly #rowsByName = this.#resources.use(new ScratchMap<string, number>());
  /** Each holds the rows that have a question, a long turn or a system prompt in common. */
  readonly #byQuestion = this.#resources.use(new ScratchLists<string, number>());
  readonly #byLongTurn = this.#resources.use(new ScratchLists<string, number>());
  readonly #bySystem = this.#resources.use(new ScratchLists<string, number>());
  /** Holds the rows that go on from a prompt or a conversation. */
  readonly #continuations = this.#resources.use(new ScratchLists<string, Continuation>());
  readonly #joins = new Joins();
  #prompts = 0;

  constructor(rows: number, read: ReadRow) {
    this.#size = rows;
    this.#groups = new Groups(rows);
    this.#leaking = this.#whileAdding.use(new LeakingRows(rows, this.#groups, read));
  }

  /** Joins the row to the others that have this name, and gives the first of them. `cause` says what the name is of. */
  joinByName(row: number, name: string, cause: string): number {
    const other = this.#rowsByName.get(name);
    if (other === undefined) this.#rowsByName.set(name, row);
    else this.#join(row, other, cause);
    return other ?? row;
  }

  add(row: number, texts: RowTexts): void {
    this.#rows.push(row);
    const firstWithPrompt = texts.prompt.length > 0 ? this.#addPrompt(row, digestsOf(texts)) : row;
    if (this.#leaking.join(row, firstWithPrompt)) this.#joins.add(row, CAUSES.wording);
  }

  /** What many prompts share is a template, and so is a short opening. */
  async finish(job: Job): Promise<JoinedRows> {
    // The index of sketches is the largest thing in memory, and the sorting below needs the room.
    this.#whileAdding.dispose();
    const most = mostSharers(this.#prompts);
    await job.each(this.#continuations.all(), ([name, continuations]) => {
      const ways = new Set(continuations.map(([, way]) => way));
      const [, , isLongConversation] = continuations[0] as Continuation;
      if (ways.size > most && !isLongConversation) return;
      const begun = this.#rowsByName.get(name);
      for (const [row] of continuations) this.#join(row, begun, CAUSES.beginning);
    });
    const joinAll = (rows: number[], cause: string): void => {
      for (const row of rows) this.#join(row, rows[0], cause);
    };
    const promptsUnderSystemOf = new Int32Array(this.#size);
    await job.each(this.#bySystem.all(SHARED), ([, rows]) => {
      for (const row of rows) promptsUnderSystemOf[row] = rows.length;
    });
    await job.each(this.#byQuestion.all(SHARED), ([, rows]) => {
      // Of a question and a system prompt that both recur, the commoner one is the template.
      const isRarer = rows.every((row) => (promptsUnderSystemOf[row] ?? 0) > rows.length);
      if (rows.length <= most || isRarer) joinAll(rows, CAUSES.prompt);
    });
    await job.each(this.#byLongTurn.all(SHARED), ([, rows]) => {
      if (rows.length <= most) joinAll(rows, CAUSES.turn);
    });
    return { rows: this.#rows, groups: this.#groups, joins: this.#joins };
  }

  [Symbol.dispose](): void {
    this.#resources.dispose();
  }

  /** Gives the first row that has the prompt. */
  #addPrompt(row: number, digests: RowDigests): number {
    const { prompt, conversation, question, system, beginnings, longTurns } = digests;
    const first = this.joinByName(row, prompt, CAUSES.prompt);
    this.#rowsByName.set(conversation, row);
    for (const turn of longTurns) this.#byLongTurn.add(turn, row);
    if (first !== row) return first;
    this.#prompts += 1;
    this.#bySystem.add(system, row);
    this.#byQuestion.add(question, row);
    for (const [at, beginning] of beginnings.entries()) {
      const way = beginnings[at + 1]?.prompt ?? prompt;
      this.#continuations.add(beginning.prompt, [row, way, false]);
      this.#continuations.add(beginning.conversation, [row, way, beginning.isLong]);
    }
    return row;
  }

  #join(row: number, other: number | undefined, cause: string): void {
    if (other === undefined || this.#groups.of(row) === this.#groups.of(other)) return;
    this.#groups.join(row, other);
    this.#joins.add(row, cause);
  }
}
