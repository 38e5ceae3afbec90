import './samples.css';
import { Signpost } from 'lucide-react';
import type { ReactElement } from 'react';
import { runCommand } from '../../app/commands/registry.ts';
import { type SampleInfo, sampleInfo } from '../../app/family.ts';
import { useNavigation } from '../../app/navigation.ts';
import { useSession } from '../../app/session.ts';
import { Button } from '../../ui/Button.tsx';

function Line({ NextStep }: SampleInfo): ReactElement {
  const screen = useNavigation((navigation) => navigation.screen);
  return (
    <section className="row next-step" aria-label="What to do next">
      <Signpost aria-hidden />
      <p aria-live="polite">
        <NextStep screen={screen} />
      </p>
      <Button small look="quiet" className="push" onClick={() => runCommand('openSample')}>
        Other samples…
      </Button>
    </section>
  );
}

/** Only the workspace of a sample has this line. */
export function NextStepLine(): ReactElement | null {
  const sample = sampleInfo(useSession(({ workspace }) => workspace?.sample));
  return sample ? <Line {...sample} /> : null;
}
