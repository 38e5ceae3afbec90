// What saving a rubric would do, which the builder says beforehand.
import { isError } from '#shared/findings.ts';
import { prettyJson } from '#shared/json/layout.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { whyOutdated } from '#shared/rubrics/answers.ts';
import {
  type Question,
  questionsIn,
  RUBRIC_KIND,
  type RubricFile,
  type RubricTrial,
} from '#shared/rubrics/rubric.ts';
import { loadRecord, problemsOf } from '../records/load.ts';
import type { Store } from '../store/store.ts';
import type { CheckContext } from '../validation/rule.ts';
import { clashIn, rubricsOf } from './stored-rubrics.ts';

const questionsBesides = (store: Store, key: number | undefined): Question[] =>
  rubricsOf(store).all.flatMap((each) => (each.key === key ? [] : each.questions));

/** `key` names the rubric that this one would replace. */
export function faultsOfRubric(
  store: Store,
  rubric: JsonObject,
  key: number | undefined,
  context: CheckContext,
): RubricTrial['faults'] {
  const loaded = loadRecord(prettyJson(rubric), false);
  if (loaded.kind.name !== RUBRIC_KIND) return [{ pointer: '', message: 'This is no rubric.' }];
  const errors = problemsOf(loaded, context).filter(isError);
  if (errors.length > 0) return errors.map(({ pointer, message }) => ({ pointer, message }));
  const clash = clashIn(rubric as unknown as RubricFile, questionsBesides(store, key));
  return clash ? [{ pointer: '', message: clash }] : [];
}

/** Counts the stored answers that would no longer fit their question, and those that would again. */
export function effectOnAnswers(
  store: Store,
  file: RubricFile,
  key: number | undefined,
): Pick<RubricTrial, 'outdated' | 'revived'> {
  const before = rubricsOf(store).questions;
  const after = [...questionsIn(file), ...questionsBesides(store, key)];
  const effect = { outdated: 0, revived: 0 };
  for (const id of new Set([...before, ...after].map((question) => question.id))) {
    const [was, willBe] = [before, after].map((all) => all.find((each) => each.id === id));
    const asked = [was, willBe].map(
      (each) => each && [each.type, each.options, each.min, each.max],
    );
    if (JSON.stringify(asked[0]) === JSON.stringify(asked[1])) continue;
    for (const answer of store.rubricAnswers.countGiven(id)) {
      const [fitted, fits] = [was, willBe].map((question) => !whyOutdated(answer, question));
      if (fitted !== fits) effect[fits ? 'revived' : 'outdated'] += answer.count;
    }
  }
  return effect;
}
