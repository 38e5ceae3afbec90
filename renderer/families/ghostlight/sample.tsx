import { ScanSearch } from 'lucide-react';
import type { SampleInfo } from '../../app/family.ts';
import { AuditSteps } from '../../features/samples/AuditSteps.tsx';

export const SCENE_SAMPLE: SampleInfo = {
  id: 'scene',
  icon: ScanSearch,
  title: 'Audit a scene for leaks',
  help: 'Find the characters who say what they cannot know.',
  NextStep: ({ screen }) => (
    <AuditSteps screen={screen} list="Captures">
      If the character says what its prompt never told it, tick that leak.
    </AuditSteps>
  ),
};
