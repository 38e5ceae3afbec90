// The steps that follow the draw: read the sample, accept the rest, and export.
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { coveredQuery, describeOutlook, populationQuery } from '#shared/quality.ts';
import { describeBulk, type SampleReport } from '#shared/queues.ts';
import { DEFAULT_RECIPE } from '#shared/training.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { call, useEngine } from '../../app/engine.ts';
import { runJob } from '../../app/jobs.ts';
import { showScreen, showView } from '../../app/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { useAttempt } from '../../ui/use-attempt.ts';
import { reportBulk } from '../bulk/report.tsx';
import { loadRecipe } from '../export/recipe.ts';
import { viewOfSample } from '../overview/samples.ts';
import { Step, StepLine } from './Step.tsx';
import { useProgress } from './use-progress.ts';

interface SampleProps {
  sample: SampleReport;
}

const WAITS = <span className="muted">This waits until the whole sample is read.</span>;

function useIsRead(sample: SampleReport | undefined): boolean {
  const progress = useProgress(sample?.name);
  return progress !== undefined && !progress.obstacle && progress.read === progress.size;
}

function Reading({ sample }: SampleProps): ReactElement {
  const progress = useProgress(sample.name);
  if (!progress) return <span className="muted">Counting…</span>;
  const { read, size, obstacle } = progress;
  if (obstacle) return <Notice tone="warning">{obstacle}</Notice>;
  return (
    <>
      <progress aria-label="Rows read" value={read} max={size} />
      <StepLine text={describeOutlook(progress)}>
        {read < size && (
          <Button look="primary" onClick={() => showView(viewOfSample(sample))}>
            Read {formatNumber(size - read)}
          </Button>
        )}
      </StepLine>
    </>
  );
}

export function ReadStep({ sample }: Partial<SampleProps>): ReactElement {
  return (
    <Step
      title="3. Read the sample"
      help="A row that you turn down, flag, correct or repair counts as faulty, even if you undo that."
    >
      {sample ? <Reading sample={sample} /> : <span className="muted">Draw it first.</span>}
    </Step>
  );
}

function Accepting({ sample: { name, kind } }: SampleProps): ReactElement {
  const query = `${populationQuery(name)} status:draft -is:disputed`;
  const selection = { kind, view: '-is:missing', query };
  const { data: count, error } = useEngine('countRecords', selection);
  const { attempt, isBusy, refusal } = useAttempt();
  const accept = async (): Promise<void> => {
    const change = { status: 'accepted' } as const;
    const report = await runJob('Judging in bulk', 'reviewInBulk', { selection, change });
    reportBulk(report, describeBulk(report));
  };
  if (count === undefined) return <Refusal error={error} />;
  if (count === 0) return <span>Every row that the sample speaks for has a verdict.</span>;
  return (
    <>
      <StepLine text={`${countOf(count, 'row')} that the sample speaks for can still be accepted.`}>
        <Button look="primary" disabled={isBusy} onClick={() => attempt(accept)}>
          Accept {countOf(count, 'row')}
        </Button>
      </StepLine>
      <Refusal error={refusal} />
    </>
  );
}

export function AcceptStep({ sample }: Partial<SampleProps>): ReactElement {
  const isRead = useIsRead(sample);
  return (
    <Step
      title="4. Accept the rest"
      help="If the bound is good enough for you. The verdicts are marked as given in bulk, and one undo takes them back."
    >
      {sample && isRead ? <Accepting sample={sample} /> : WAITS}
    </Step>
  );
}

async function openExport({ name, kind }: SampleReport): Promise<void> {
  const usual = await call('suggestOrgan', { query: `kind:${kind}` });
  loadRecipe({ ...DEFAULT_RECIPE, ...usual, query: coveredQuery(name), qualitySample: name });
  showScreen({ name: 'export' });
}

export function ExportStep({ sample }: Partial<SampleProps>): ReactElement {
  const isRead = useIsRead(sample);
  const { attempt, refusal } = useAttempt();
  return (
    <Step
      title="5. Export signed"
      help="The statement goes into the dataset card and the manifest."
    >
      {sample && isRead ? (
        <StepLine text="The export holds the accepted rows that were read, and those that the sample speaks for. Choose your key there, under Signature.">
          <Button icon={Download} onClick={() => attempt(() => openExport(sample))}>
            Go to the export
          </Button>
        </StepLine>
      ) : (
        WAITS
      )}
      <Refusal error={refusal} />
    </Step>
  );
}
