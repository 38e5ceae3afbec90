import type { Json } from '#shared/json/value.ts';
import type { Asked, RubricAnswer } from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { personOf } from '#shared/team.ts';
import { Table } from './connection.ts';

export type ResolvedAnswer = Asked & { value: Json };

type AnswerRow = Omit<RubricAnswer, 'value' | 'isBlind'> & { answer: string; isBlind: number };

const INSERT = 'INSERT INTO rubric_answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
const SELECT = `SELECT question, type, scale, role, name, is_blind AS isBlind, answer
  FROM rubric_answers WHERE record_key = ?`;

/** The answers to rubric questions, as they follow from the entries. */
export class RubricAnswers extends Table {
  clear(key: number): void {
    this.db.run('DELETE FROM rubric_answers WHERE record_key = ?', key);
  }

  replace(key: number, answers: RubricAnswer[], resolved: ResolvedAnswer[]): void {
    this.clear(key);
    const ofNobody = resolved.map((each) => ({
      ...each,
      role: 'resolved',
      name: '',
      isBlind: false,
    }));
    for (const { question, type, scale, role, name, isBlind, value } of [...answers, ...ofNobody]) {
      const who = [role, personOf(name), name, Number(isBlind)];
      const said = [value, typeOf({ type }).terms(value)].map((each) => JSON.stringify(each));
      this.db.run(INSERT, key, question, type, scale, ...who, ...said);
    }
  }

  /** Gives what each person and each judge has answered, and the rulings. */
  given(key: number): RubricAnswer[] {
    return this.db
      .all<AnswerRow>(`${SELECT} AND role <> 'resolved'`, key)
      .map(({ answer, isBlind, ...row }) => ({
        ...row,
        value: JSON.parse(answer),
        isBlind: isBlind === 1,
      }));
  }

  /** Counts how often each answer to a question has been given. */
  countGiven(question: string): (ResolvedAnswer & { count: number })[] {
    const select = `SELECT question, type, scale, answer, count(*) AS count FROM rubric_answers
      WHERE question = ? AND role <> 'resolved' GROUP BY type, scale, answer`;
    return this.db
      .all<Asked & { answer: string; count: number }>(select, question)
      .map(({ answer, ...row }) => ({ ...row, value: JSON.parse(answer) }));
  }

  resolved(key: number): ResolvedAnswer[] {
    return this.db
      .all<AnswerRow>(`${SELECT} AND role = 'resolved'`, key)
      .map(({ question, type, scale, answer }) => ({
        question,
        type,
        scale,
        value: JSON.parse(answer),
      }));
  }
}
