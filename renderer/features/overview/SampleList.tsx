import { Dices, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { describeSample, percent, type SampleReport, sampleQuery } from '#shared/queues.ts';
import { formatNumber } from '#shared/wording.ts';
import { callAndRefresh, useEngine } from '../../app/engine.ts';
import { showView } from '../../app/navigation.ts';
import { useKind } from '../../app/session.ts';
import { DialogButton } from '../../app/shell/DialogButton.tsx';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { List } from '../../ui/List.tsx';
import { Section } from '../../ui/Section.tsx';
import { SampleDialog } from './SampleDialog.tsx';
import { viewOfSample } from './samples.ts';

function designOf({ size, population, by, seed, selection: { query } }: SampleReport): string {
  const parts = [
    `${formatNumber(size)} of ${formatNumber(population)}`,
    query,
    by && `by ${by}`,
    `seed ${seed}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

function Sample({ sample }: { sample: SampleReport }): ReactElement {
  const { name, size, read, estimate } = sample;
  const view = viewOfSample(sample);
  const whole = { ...view, selection: { ...view.selection, query: sampleQuery(name) } };
  const dialog = (
    <FormDialog
      title={`Forget ${name}?`}
      description="Its records and their verdicts stay."
      action="Forget"
      onSubmit={() => callAndRefresh('deleteSample', { name })}
    />
  );
  return (
    <li className="list-row wrapping">
      <span className="list-main">
        <span className="row wrapping">
          <strong>{name}</strong> <span className="muted">{designOf(sample)}</span>
        </span>
        <span>{describeSample(sample)}</span>
      </span>
      {estimate && (
        <span className="estimate">
          <strong>{percent(estimate.rate)} faulty</strong>
          <span className="muted">
            {percent(estimate.low)} to {percent(estimate.high)}
          </span>
        </span>
      )}
      <Button onClick={() => showView(read < size ? view : whole)}>
        {read < size ? `Read ${formatNumber(size - read)}` : 'Open'}
      </Button>
      <DialogButton icon={Trash2} look="quiet" label={`Forget ${name}`} dialog={dialog} />
    </li>
  );
}

export function SampleList({ kind, total }: { kind: string; total: number }): ReactElement {
  const samples = useEngine('listSamples', {}).data?.filter((each) => each.kind === kind) ?? [];

  const info = useKind(kind);
  const dialog = info && <SampleDialog selection={{ kind, query: '' }} kind={info} total={total} />;
  return (
    <Section
      title="Samples"
      help="The rates below describe what happens to have been judged. Only a sample speaks for the rest."
      aside={
        <DialogButton icon={Dices} command="drawSample" dialog={dialog}>
          Draw a sample…
        </DialogButton>
      }
    >
      {samples.length > 0 && (
        <List items={samples}>{(sample) => <Sample key={sample.name} sample={sample} />}</List>
      )}
    </Section>
  );
}
