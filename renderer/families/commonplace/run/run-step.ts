import { WinnowError } from '#shared/errors.ts';
import type { Submission } from '#shared/families/commonplace/runs.ts';
import { countOf } from '#shared/wording.ts';
import { call, refreshAll } from '../../../app/engine.ts';
import { showScreen, useNavigation } from '../../../app/navigation.ts';
import { toast } from '../../../app/toasts.ts';
import { forget } from '../../../ui/remembered.ts';

export interface RunStep {
  root: number;
  run: string;
  step: string;
}

/** The name under which unfinished work on a step outlives a restart. */
export const draftName = ({ run, step }: RunStep, what: 'form' | 'text'): string =>
  `answer ${run} ${step} ${what}`;

export function forgetDrafts(place: RunStep): void {
  for (const what of ['form', 'text'] as const) forget(draftName(place, what));
}

/** Without a step, it shows the one that the run is waiting for. */
export function showStep(step?: string): void {
  const { screen } = useNavigation.getState();
  if (screen.name === 'run') showScreen({ ...screen, step });
}

export async function moveOn(message: string): Promise<void> {
  toast(message);
  await refreshAll();
  showStep();
}

function refusalOf({ findings, attemptsLeft }: Submission): WinnowError {
  return new WinnowError('refused', `Refused, with ${countOf(attemptsLeft, 'attempt')} left.`, {
    details: findings.map(({ message }) => message),
  });
}

/** Without `text`, it hands in the step's own file. */
export async function handIn(place: RunStep, text?: string): Promise<void> {
  const submission = await call('submitAnswer', { ...place, text });
  if (!submission.accepted) {
    void refreshAll();
    throw refusalOf(submission);
  }
  forgetDrafts(place);
  await moveOn(submission.stored ? 'Handed in and stored' : 'Handed in');
}
