import { MessagesSquare } from 'lucide-react';
import type { SampleInfo } from '../../app/family.ts';
import { AuditSteps } from '../../features/samples/AuditSteps.tsx';

export const CHAT_SAMPLE: SampleInfo = {
  id: 'chat',
  icon: MessagesSquare,
  title: 'Review chat and agent data',
  help: 'Judge a few conversations, and export the good ones.',
  NextStep: ({ screen }) => (
    <AuditSteps screen={screen} list="Conversations">
      Should a model learn to answer like this?
    </AuditSteps>
  ),
};
