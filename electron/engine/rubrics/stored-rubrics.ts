// The rubrics of one workspace, as their records have them now.
import { asText } from '#shared/json/value.ts';
import { askedAs, isAskedAlike } from '#shared/rubrics/answers.ts';
import {
  type Question,
  questionsIn,
  RUBRIC_KIND,
  type Rubric,
  type RubricFault,
  type RubricFile,
} from '#shared/rubrics/rubric.ts';
import { quote } from '#shared/wording.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';

const meanTheSame = (one: Question, other: Question): boolean =>
  isAskedAlike(askedAs(one), askedAs(other)) &&
  JSON.stringify(one.options?.toSorted()) === JSON.stringify(other.options?.toSorted());

/** Two rubrics may share a question, and its answers are then one column. */
export function clashIn(file: RubricFile, others: Question[]): string | undefined {
  const clashing = questionsIn(file).find((question) => {
    const known = others.find(({ id }) => id.toLowerCase() === question.id.toLowerCase());
    return known && !meanTheSame(known, question);
  });
  return (
    clashing &&
    `Another rubric has a different question with the id ${quote(clashing.id)}. Give one of them another id.`
  );
}

export class Rubrics {
  readonly all: Rubric[] = [];
  readonly faults: RubricFault[] = [];
  /** Differs whenever the rubrics do. */
  readonly token: string;
  readonly #questions = new Map<string, Question>();

  constructor(store: Store, records: StoredRecord[], token: string) {
    this.token = token;
    for (const { key, id, revision, errors } of records) {
      const file: RubricFile = JSON.parse(store.revisions.text(key, revision));
      const message = errors > 0 ? 'Its file has an error.' : clashIn(file, this.questions);
      if (message) this.faults.push({ key, name: asText(file.name) || id, message });
      else this.#add(key, file);
    }
  }

  get questions(): Question[] {
    return [...this.#questions.values()];
  }

  /** An id goes in any letter case. */
  question(id: string): Question | undefined {
    return this.#questions.get(id.toLowerCase());
  }

  #add(key: number, file: RubricFile): void {
    const { name, applies_to: appliesTo = '', guidelines = '' } = file;
    const questions = questionsIn(file);
    this.all.push({ key, name, appliesTo, guidelines, questions });
    for (const question of questions)
      if (!this.question(question.id)) this.#questions.set(question.id.toLowerCase(), question);
  }
}

const loaded = new WeakMap<Store, Rubrics>();

/** A rubric whose file is gone asks nothing any more. Its answers stay. */
export function rubricsOf(store: Store): Rubrics {
  const records = store.records
    .ofKind(RUBRIC_KIND)
    .filter(({ missing }) => !missing)
    .sort((a, b) => a.key - b.key);
  const token = records.map(({ key, hash, errors }) => `${key} ${hash} ${errors}`).join();
  const known = loaded.get(store);
  const rubrics = known?.token === token ? known : new Rubrics(store, records, token);
  loaded.set(store, rubrics);
  return rubrics;
}
