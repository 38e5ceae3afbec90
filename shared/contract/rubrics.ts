import type { Rubric, RubricFault } from '../rubrics/rubric.ts';
import { takes } from './operation.ts';

export const rubricOperations = {
  listRubrics: takes({}).gives<{ rubrics: Rubric[]; faults: RubricFault[] }>(),
};
