import type { Job } from '../job.ts';
import { join } from '../store/conditions.ts';
import type { Workspace } from '../workspace.ts';
import { inWorkspace } from './handler.ts';
import { whenReady } from './readings.ts';

/** A rubric's query may have to read records before it can tell whether it applies to one. */
export function whenRubricsAreReady<Result>(
  workspace: Workspace,
  job: Job,
  work: () => Result,
): Result | Promise<Result> {
  const needs = join([...workspace.rubrics.conditions.values()], 'or');
  return whenReady(workspace, needs, job, work);
}

export async function readForRubrics(workspace: Workspace, job: Job): Promise<void> {
  await whenRubricsAreReady(workspace, job, () => undefined);
}

export const rubricHandlers = inWorkspace({
  listRubrics: ({ rubrics: { conditions, faults } }) => ({
    rubrics: [...conditions.keys()],
    faults,
  }),
});
