import type { Selection } from '#shared/queue.ts';
import type { Job } from '../job.ts';
import { join } from '../store/conditions.ts';
import { selectionCondition } from '../store/query-sql.ts';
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

/** Gives the ids of the questions that are asked of some selected record. The selection must be ready. */
export function questionsAskedIn(
  workspace: Workspace,
  selection: Selection,
  job: Job,
): Set<string> | Promise<Set<string>> {
  const selected = selectionCondition(selection, workspace.fields);
  return whenRubricsAreReady(workspace, job, () => {
    const applying = [...workspace.rubrics.conditions].filter(([, condition]) =>
      workspace.store.lists.hasAny(join([selected, condition], 'and')),
    );
    return new Set(applying.flatMap(([{ questions }]) => questions.map(({ id }) => id)));
  });
}

export const rubricHandlers = inWorkspace({
  listRubrics: ({ rubrics: { conditions, faults } }) => ({
    rubrics: [...conditions.keys()],
    faults,
  }),
});
