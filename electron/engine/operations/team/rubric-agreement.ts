// Measures one question of a rubric: people against each other, and each judge against their resolved answer.
import type { Agreement, ConfusionMatrix, JudgeAgreement } from '#shared/agreement.ts';
import { memoised } from '#shared/memoised.ts';
import { askedAs, isAskedAlike } from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import type { Question } from '#shared/rubrics/rubric.ts';
import { personOf } from '#shared/team.ts';
import {
  type AnswerPairs,
  alphaOf,
  compare,
  pairsIn,
  type Said,
} from '../../measures/comparisons.ts';
import { Multiset } from '../../measures/multiset.ts';
import { type AnswerSource, labelsOf, termForWhole } from '../../store/question-fields.ts';
import type { ComparedAnswer } from '../../store/rubric-answers.ts';
import { foldCase } from '../counting.ts';

const FREE_TEXT = 'Free text and spans are not compared.';

interface JudgeAnswers {
  name: string;
  /** Each has the resolved answer, and then the judge's. */
  answers: AnswerPairs;
  /** These count the records that no person has answered, and those with no majority. */
  unanswered: number;
  split: number;
}

function whyNothingToCompare({ split }: JudgeAnswers): string {
  return split > 0
    ? 'People have no majority or ruling on any record that this judge answered.'
    : 'No person has answered a record that this judge answered.';
}

export class QuestionAgreement {
  /** Somebody has answered the question on one of the records, on any scale. */
  hasAnswers = false;
  readonly question: Question;
  readonly #scope: string;
  readonly #units = new Multiset<Said[]>();
  readonly #judges = new Map<string, JudgeAnswers>();
  /** A query finds an option in any letter case, so each has one spelling here. */
  readonly #spellings: Map<string, string>;
  #onOtherScale = 0;

  /** `scope` is the query for the records that will be added. */
  constructor(question: Question, scope: string) {
    this.question = question;
    this.#scope = scope;
    this.#spellings = new Map(labelsOf(question).map((label) => [foldCase(label), label]));
  }

  /** Takes one record's answers to this question. */
  add(all: ComparedAnswer[]): void {
    this.hasAnswers = true;
    const asked = askedAs(this.question);
    const { alike = [], other = [] } = Object.groupBy(all, (each) =>
      isAskedAlike(each, asked) ? 'alike' : 'other',
    );
    this.#onOtherScale += other.filter(({ role }) => role !== 'resolved').length;
    const saidBy = (role: ComparedAnswer['role']): Said[] =>
      alike.filter((each) => each.role === role).map((each) => this.#asSaid(each));
    const people = saidBy('person');
    const [resolved] = saidBy('resolved');
    this.#units.add(people);
    for (const { name, answer } of saidBy('judge')) {
      const first = (): JudgeAnswers => ({
        name,
        answers: new Multiset(),
        unanswered: 0,
        split: 0,
      });
      const judge = memoised(this.#judges, personOf(name), first);
      if (resolved) judge.answers.add([resolved.answer, answer]);
      else judge[people.length > 0 ? 'split' : 'unanswered'] += 1;
    }
  }

  measure(): Agreement {
    const { id, label } = this.question;
    const { comparison } = typeOf(this.question);
    const head = { id, label, about: 'rubric', onOtherScale: this.#onOtherScale } as const;
    const alpha = alphaOf(this.#units, comparison === 'ordinal');
    if (!comparison)
      return { ...head, ...alpha, alpha: null, whyUndefined: FREE_TEXT, pairs: [], judges: [] };
    const pairs = pairsIn(this.#units).map(({ reviewers: [one, other], answers }) => ({
      reviewers: [one, other] satisfies [string, string],
      ...compare(answers),
      matrix: this.#matrix(answers, { role: 'person', name: one }, { role: 'person', name: other }),
    }));
    const judges = [...this.#judges]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, judge]) => this.#measureJudge(judge));
    return { ...head, ...alpha, pairs, judges };
  }

  #asSaid({ name, whole }: ComparedAnswer): Said {
    if (!typeOf(this.question).comparison) return { name, answer: '' };
    return { name, answer: memoised(this.#spellings, foldCase(whole), () => whole) };
  }

  #measureJudge(judge: JudgeAnswers): JudgeAgreement {
    const { name, answers, unanswered, split } = judge;
    return {
      name,
      ...compare(answers),
      ...(answers.size === 0 && { whyUndefined: whyNothingToCompare(judge) }),
      unresolved: unanswered + split,
      matrix: this.#matrix(answers, { role: 'resolved' }, { role: 'judge', name }),
    };
  }

  #matrix(answers: AnswerPairs, ofRows: AnswerSource, ofColumns: AnswerSource): ConfusionMatrix {
    const { question } = this;
    const given = new Set(answers.distinct.flat());
    const choices = new Set(labelsOf(question).filter((label) => given.has(label)));
    const byRow = Map.groupBy(answers, ([[row]]) => row);
    const cells = [...byRow.values()].flat().map(([[row, column], count]) => {
      const terms = [
        termForWhole(question, ofRows, row),
        termForWhole(question, ofColumns, column),
      ];
      return { row, column, count, query: [...terms, this.#scope].join(' ') };
    });
    return { labels: [...choices, ...[...given.difference(choices)].sort()], cells };
  }
}
