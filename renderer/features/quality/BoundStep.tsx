// The step that fixes the sample's size, before any of it is read.
import { Dices } from 'lucide-react';
import type { ReactElement } from 'react';
import { sizeForBound } from '#shared/fault-bound.ts';
import { percent, type SampleReport } from '#shared/queues.ts';
import { countOf, formatNumber, quote } from '#shared/wording.ts';
import { refreshAll, useEngine } from '../../app/engine.ts';
import { runJob } from '../../app/jobs.ts';
import { Button } from '../../ui/Button.tsx';
import { ChoiceField, useFields } from '../../ui/Field.tsx';
import { Refusal } from '../../ui/Notice.tsx';
import { useAttempt } from '../../ui/use-attempt.ts';
import { UNREAD } from './SignalsStep.tsx';
import { Step, StepLine } from './Step.tsx';

const SHARES = [0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.001];
const ALLOWED_FAULTS = [0, 1, 2, 3, 5, 10, 20];
const HEADING = {
  title: '2. Choose the bound',
  help: 'The size is fixed before the reading starts, since stopping when the number looks good would make it false.',
};

function freeName(taken: string[]): string {
  const names = new Set(taken.map((name) => name.toLowerCase()));
  let number = 1;
  while (names.has(`quality ${number}`)) number += 1;
  return `Quality ${number}`;
}

function describeSize(size: number, population: number | undefined): string {
  if (population === undefined) return 'Counting the rows…';
  if (population === 0) return 'No unread row is left without a signal, a flag or an error.';
  return size === population
    ? `That means reading every one of the ${countOf(population, 'row')}.`
    : `That means reading ${formatNumber(size)} of the ${countOf(population, 'unread row')} without a signal, a flag or an error.`;
}

interface BoundStepProps {
  kind: string;
  takenNames: string[];
}

export function BoundStep({ kind, takenNames }: BoundStepProps): ReactElement {
  const query = `${UNREAD} -signal:* -has:flag -has:error`;
  const selection = { kind, view: '-is:missing', query };
  const { data: population, error } = useEngine('countRecords', selection);
  const [form, field] = useFields({ share: '0.05', faults: '1' });
  const { attempt, isBusy, refusal } = useAttempt();
  const size = sizeForBound(population ?? 0, Number(form.share), Number(form.faults));
  const draw = async (): Promise<void> => {
    const name = freeName(takenNames);
    await runJob('Drawing a sample', 'drawSample', { name, selection, size });
    await refreshAll();
  };
  return (
    <Step {...HEADING}>
      <div className="columns pair">
        <ChoiceField
          label="Faulty among the unread rows"
          help="With 95% confidence."
          options={SHARES.map((share) => [String(share), `At most ${percent(share)}`])}
          {...field('share')}
        />
        <ChoiceField
          label="Faults to allow for in the sample"
          help="If more turn up, the bound comes out higher."
          options={ALLOWED_FAULTS.map((count) => [String(count), String(count)])}
          {...field('faults')}
        />
      </div>
      <StepLine text={describeSize(size, population)}>
        <Button
          look="primary"
          icon={Dices}
          disabled={!size || isBusy}
          onClick={() => attempt(draw)}
        >
          Draw {countOf(size, 'row')}
        </Button>
      </StepLine>
      <Refusal error={refusal ?? error} />
    </Step>
  );
}

interface FixedBoundStepProps {
  sample: SampleReport;
  onStartAgain(): void;
}

export function FixedBoundStep({ sample, onStartAgain }: FixedBoundStepProps): ReactElement {
  const { name, size, population } = sample;
  const drawn = `${quote(name)} is ${formatNumber(size)} of ${countOf(population, 'row')}, drawn at random.`;
  return (
    <Step {...HEADING}>
      <StepLine text={`${drawn} You can draw another, and the card will count both.`}>
        <Button onClick={onStartAgain}>Draw another…</Button>
      </StepLine>
    </Step>
  );
}
