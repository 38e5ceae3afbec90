import { BookOpenCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFromDisk } from '../../app/engine.ts';
import type { SampleInfo } from '../../app/family.ts';
import type { Screen } from '../../app/navigation.ts';
import { Key } from '../../features/samples/AuditSteps.tsx';

function StepInRun({ screen }: { screen: Screen<'run'> }): ReactNode {
  const { data: run } = useFromDisk('readRun', { root: screen.root, run: screen.run });
  if (!run) return null;
  if (run.state === 'ready')
    return 'Read the changes under Publication. The note is written only when you approve them.';
  if (run.state === 'open' && run.kind !== 'review')
    return 'Each tab is one step, and the line under the tabs says what it asks for. Hand in each in turn.';
  if (run.state === 'open')
    return (
      <>
        Select a passage of the note, press <Key keys="t" />, and give your reason. Then choose an
        outcome, and hand it in.
      </>
    );
  return 'This run has ended. Under Knowledge base, the Runs tab lists those that still wait for you.';
}

export const NOTE_SAMPLE: SampleInfo = {
  id: 'note',
  icon: BookOpenCheck,
  title: 'Review a note',
  help: 'Check a note against a criterion, and publish a revision.',
  NextStep({ screen }) {
    if (screen.name === 'run') return <StepInRun screen={screen} />;
    if (screen.name !== 'reviews')
      return 'Choose Knowledge base in the sidebar to see the notes, and to review one yourself.';
    return screen.showsRuns
      ? 'Open the revision that is ready for approval, to publish it.'
      : 'Each row is a note, and each column a criterion. Choose an empty cell to write that review, or Runs to publish a revision.';
  },
};
