import './overview.css';
import { ChartColumn } from 'lucide-react';
import type { ReactElement } from 'react';
import { BY_ID } from '#shared/queue.ts';
import { describeOverview, type Overview } from '#shared/queues.ts';
import { useEngine } from '../../app/engine.ts';
import { showView } from '../../app/navigation.ts';
import { Page } from '../../ui/Page.tsx';
import { Pending } from '../../ui/States.tsx';
import { BarChart, DayChart } from './Charts.tsx';
import { KindScreen } from './KindScreen.tsx';
import { SampleList } from './SampleList.tsx';

function Charts({ overview }: { overview: Overview }): ReactElement {
  const { kind, charts, records } = overview;
  const open = (query: string): void => showView({ selection: { kind, query }, sort: BY_ID });
  return (
    <Page label="Overview" className="wide">
      <p className="lead">{describeOverview(overview)} Each bar opens its records.</p>
      <SampleList kind={kind} total={records} />
      <div className="columns">
        {charts.map((chart) => {
          const Chart = chart.id === 'days' ? DayChart : BarChart;
          return <Chart key={chart.id} chart={chart} onOpen={open} />;
        })}
      </div>
    </Page>
  );
}

function OfKind({ kind }: { kind: string }): ReactElement {
  const { data: overview, error } = useEngine('readOverview', { kind, query: '' });
  return overview ? <Charts overview={overview} /> : <Pending error={error} />;
}

export function OverviewScreen(): ReactElement {
  return (
    <KindScreen title="Overview" icon={ChartColumn}>
      {(kind) => <OfKind kind={kind} />}
    </KindScreen>
  );
}
