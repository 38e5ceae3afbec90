import {
  answerColumn,
  type ColumnPreview,
  type ColumnReport,
  columnAnswers,
} from '../rubrics/column-answers.ts';
import type { Rubric, RubricFault } from '../rubrics/rubric.ts';
import { takes } from './operation.ts';

export const rubricOperations = {
  previewColumnAnswers: takes(answerColumn.shape).gives<ColumnPreview>(),
  takeColumnAnswers: takes(columnAnswers.shape).gives<ColumnReport>(),
  listRubrics: takes({}).gives<{ rubrics: Rubric[]; faults: RubricFault[] }>(),
};
