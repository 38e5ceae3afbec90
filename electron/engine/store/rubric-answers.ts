import type { Json } from '#shared/json/value.ts';
import {
  type AnswerRole,
  type Asked,
  isAskedAlike,
  type RubricAnswer,
  wholeOf,
} from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { personOf } from '#shared/team.ts';
import { Table } from './connection.ts';
import { BY_ANSWER } from './readings.ts';

export type ResolvedAnswer = Asked & { value: Json };

export interface ComparedAnswer extends Asked {
  role: AnswerRole | 'resolved';
  name: string;
  /** Holds all its terms as one text. */
  whole: string;
}

const INSERT = 'INSERT INTO rubric_answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
const ASKED = 'question = ? AND type = ? AND scale = ?';
const SORT_AGAIN = `INSERT OR IGNORE INTO path_rereads SELECT id, ? FROM paths WHERE name GLOB '${BY_ANSWER}*'`;

/** The answers to rubric questions, as they follow from the entries. */
export class RubricAnswers extends Table {
  clear(key: number): void {
    this.db.run('DELETE FROM rubric_answers WHERE record_key = ?', key);
    this.db.run(SORT_AGAIN, key);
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
      const { terms: termsOf, comparison } = typeOf({ type });
      const terms = termsOf(value);
      const said = [JSON.stringify(value), JSON.stringify(terms), comparison ? wholeOf(terms) : ''];
      this.db.run(INSERT, key, question, type, scale, ...who, ...said);
    }
  }

  /** Gives what each person and each judge has answered, the rulings, and the resolved answers. */
  compared(key: number): ComparedAnswer[] {
    const select =
      'SELECT question, type, scale, role, name, whole FROM rubric_answers WHERE record_key = ?';
    return this.db.all(select, key);
  }

  /** Counts how often each answer to a question has been given. */
  countGiven(question: string): (ResolvedAnswer & { count: number })[] {
    const select = `SELECT question, type, scale, answer, count(*) AS count FROM rubric_answers
      WHERE question = ? AND role <> 'resolved' GROUP BY type, scale, answer`;
    return this.db
      .all<Asked & { answer: string; count: number }>(select, question)
      .map(({ answer, ...row }) => ({ ...row, value: JSON.parse(answer) }));
  }

  /** Gives all of a record's resolved answers, on whatever scale. */
  resolved(key: number): ResolvedAnswer[] {
    const select =
      "SELECT question, type, scale, answer FROM rubric_answers WHERE record_key = ? AND role = 'resolved'";
    return this.db
      .all<Asked & { answer: string }>(select, key)
      .map(({ answer, ...asked }) => ({ ...asked, value: JSON.parse(answer) }));
  }

  resolvedTo(key: number, asked: Asked): Json | undefined {
    return this.resolved(key).find((each) => isAskedAlike(each, asked))?.value;
  }

  isAnsweredByPerson(key: number, { question, type, scale }: Asked): boolean {
    const select = `SELECT 1 FROM rubric_answers WHERE record_key = ? AND ${ASKED} AND role = 'person'`;
    return this.db.hasRow(select, key, question, type, scale);
  }

  /** Names the judges that have answered a question. */
  judges({ question, type, scale }: Asked): string[] {
    const select = `SELECT min(name) FROM rubric_answers WHERE ${ASKED} AND role = 'judge' GROUP BY person`;
    return this.db.column(select, question, type, scale);
  }

  hasAny(): boolean {
    return this.db.hasRow('SELECT 1 FROM rubric_answers LIMIT 1');
  }
}
