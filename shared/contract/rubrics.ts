import { z } from 'zod';
import {
  answerColumn,
  type ColumnPreview,
  type ColumnReport,
  columnAnswers,
} from '../rubrics/column-answers.ts';
import type { Rubric, RubricFault, RubricTrial, SavedRubric } from '../rubrics/rubric.ts';
import { key, revision, takes, text } from './operation.ts';
import { path } from './paths.ts';

/** This is what its file is to hold. */
const rubric = z.record(text, z.json());

export const rubricOperations = {
  previewColumnAnswers: takes(answerColumn.shape).gives<ColumnPreview>(),
  takeColumnAnswers: takes(columnAnswers.shape).gives<ColumnReport>(),
  listRubrics: takes({}).gives<{ rubrics: Rubric[]; faults: RubricFault[] }>(),
  /** Tells what saving would do. `key` names the rubric that it would replace. */
  tryRubric: takes({ rubric, key: key.optional() }).gives<RubricTrial>(),
  /** Writes a new file beside the first record that it applies to, or into `folder`, and imports it. */
  createRubric: takes({ rubric, folder: path('import').optional() }).gives<SavedRubric>(),
  /** Changes a rubric, in the workspace and in its file. */
  changeRubric: takes({ rubric, key, revision }).gives<SavedRubric>(),
};
