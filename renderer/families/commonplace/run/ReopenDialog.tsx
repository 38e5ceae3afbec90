import type { ReactElement } from 'react';
import type { RunView, StepView } from '#shared/families/commonplace/runs.ts';
import { listOf, quote } from '#shared/wording.ts';
import { call, refreshAll } from '../../../app/engine.ts';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { forgetDrafts, showStep } from './run-step.ts';

interface ReopenDialogProps {
  root: number;
  run: RunView;
  step: StepView;
  onClose(): void;
}

export function ReopenDialog({ root, run, step, onClose }: ReopenDialogProps): ReactElement {
  const later = run.steps.slice(run.steps.indexOf(step) + 1);
  const reopen = async (): Promise<void> => {
    await call('reopenRun', { root, run: run.id, step: step.name });
    // A draft of a later step was made from the earlier text, and would undo the new answer.
    for (const { name } of later) forgetDrafts({ root, run: run.id, step: name });
    showStep(step.name);
    void refreshAll();
  };
  return (
    <FormDialog
      title="Reopen this step"
      description={step.label}
      action="Reopen"
      onSubmit={reopen}
      onClose={onClose}
    >
      <p>You edit its answer, and hand it in again.</p>
      {later.length > 0 && (
        <p>
          You will have to redo {listOf(later.map(({ label }) => quote(label)))}. Their answers are
          kept in the run's folder, but anything typed there and not handed in is dropped.
        </p>
      )}
    </FormDialog>
  );
}
