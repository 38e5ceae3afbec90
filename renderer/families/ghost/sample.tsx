import { Signature } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEngine } from '../../app/engine.ts';
import type { SampleInfo } from '../../app/family.ts';
import type { Screen } from '../../app/navigation.ts';

const FIND_IT = 'Choose Counselors in the sidebar, and then The Sounding Line.';

function StepOnRecord({ screen }: { screen: Screen<'record'> }): ReactNode {
  const { data: view, error } = useEngine('readCounselor', { key: screen.key });
  if (error) return FIND_IT;
  if (!view) return null;
  if (view.signatures.creation.state === 'trusted')
    return 'It is signed. Choose Export signed bundle… to give somebody all that they need to verify it.';
  if (screen.tab !== 'sign')
    return 'These records say what the counselor was made from, and what it may do. Choose Review and sign.';
  return view.signatures.manifest.state === 'trusted'
    ? 'Now read the creation record, tick what you can confirm, and sign it.'
    : 'Read the manifest, make a key for the operator, sample-operator, and sign.';
}

export const COUNSELOR_SAMPLE: SampleInfo = {
  id: 'counselor',
  icon: Signature,
  title: 'Sign a counselor',
  help: 'Check the records of a simulated adviser, and sign them.',
  NextStep({ screen }) {
    if (screen.name === 'record') return <StepOnRecord screen={screen} />;
    return screen.name === 'queue'
      ? 'A counselor is a simulated adviser. Open The Sounding Line, under Counselors, to sign its records.'
      : FIND_IT;
  },
};
