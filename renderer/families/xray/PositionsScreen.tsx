import './positions.css';
import { Columns3, Flag, MessagesSquare } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import {
  CONVERGENCES,
  type ModelCoverage,
  POSITION_KIND,
  type PositionOverview,
} from '#shared/families/xray/positions.ts';
import { countOf, describeCounts, humanise, listOf } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { showSection, useNavigation } from '../../app/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { RowButton } from '../../ui/List.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Page } from '../../ui/Page.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { Section } from '../../ui/Section.tsx';
import { Empty, Pending } from '../../ui/States.tsx';
import { CellBadge } from './badges.tsx';
import { openBoard } from './open.ts';
import { TranscriptsDialog } from './TranscriptsDialog.tsx';

function showRecords({ model, domain }: ModelCoverage): void {
  showSection(POSITION_KIND);
  useNavigation.setState({
    query: `model:${JSON.stringify(model)} domain:${JSON.stringify(domain)}`,
  });
}

function CoverageCell({ coverage }: { coverage: ModelCoverage }): ReactElement {
  const { model, domain, records, lenses, flagged, convergence } = coverage;
  const said = `${model} on ${domain}: ${countOf(records, 'record')} in ${countOf(lenses, 'lens', 'lenses')}, ${describeCounts(convergence)}, ${flagged} flagged`;
  return (
    <button type="button" title={said} onClick={() => showRecords(coverage)}>
      <span className="row">
        <strong>{records}</strong>
        <span className="muted truncate">in {countOf(lenses, 'lens', 'lenses')}</span>
        {flagged > 0 && (
          <span className="row push danger flagged">
            <Flag aria-hidden />
            {flagged}
          </span>
        )}
      </span>
      <span className="shares">
        {CONVERGENCES.map((name) =>
          convergence[name] ? (
            <span key={name} data-convergence={name} style={{ flexGrow: convergence[name] }} />
          ) : null,
        )}
      </span>
    </button>
  );
}

function CoverageTable({ overview }: { overview: PositionOverview }): ReactElement {
  const { models, domains, coverage } = overview;
  const byPlace = new Map(
    coverage.map((each) => [JSON.stringify([each.model, each.domain]), each]),
  );
  const legend = (
    <ul className="row wrapping muted shares-legend" aria-label="Legend">
      {CONVERGENCES.map((name) => (
        <li key={name} className="row">
          <span data-convergence={name} />
          {humanise(name)}
        </li>
      ))}
    </ul>
  );
  return (
    <Section title="Models by domain" help="Each cell opens its records." aside={legend}>
      <ScrollArea label="Records by model and domain" className="card">
        <table className="domain-table">
          <thead>
            <tr>
              <th scope="col">Domain</th>
              {models.map((model) => (
                <th key={model} scope="col" className="mono">
                  {model || 'No model'}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {domains.map((domain) => (
              <tr key={domain}>
                <th scope="row">{domain || 'No domain'}</th>
                {models.map((model) => {
                  const found = byPlace.get(JSON.stringify([model, domain]));
                  return (
                    <td key={model}>
                      {found ? (
                        <CoverageCell coverage={found} />
                      ) : (
                        <span className="muted">Not covered</span>
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollArea>
    </Section>
  );
}

function Cells({ cells }: Pick<PositionOverview, 'cells'>): ReactElement {
  return (
    <Section title="Boards" help="One for each domain and lens. A verdict needs three models.">
      <ul className="card">
        {cells.map(({ domain, lens, state, models, records }) => (
          <RowButton
            key={JSON.stringify([domain, lens])}
            onClick={() => openBoard({ domain, lens })}
          >
            <span className="list-main">
              <strong>
                {domain} · {lens}
              </strong>
              <span className="muted">
                {countOf(records, 'record')} from {countOf(models, 'model')}
              </span>
            </span>
            <CellBadge state={state} />
          </RowButton>
        ))}
      </ul>
    </Section>
  );
}

export function PositionsScreen(): ReactElement {
  const { data: overview, error } = useEngine('readPositionOverview', {});
  const { data: settings } = useEngine('readTranscriptSettings', {});
  const [isAsking, setAsking] = useState(false);
  const unexplained =
    settings?.roles.filter(({ side }) => !side).map(({ speaker }) => `“${speaker}”`) ?? [];
  return (
    <>
      <header className="screen-header">
        <h1>Compare positions</h1>
        <Button
          className="push"
          icon={MessagesSquare}
          disabled={!settings?.transcripts}
          onClick={() => setAsking(true)}
        >
          Transcripts…
        </Button>
      </header>
      {unexplained.length > 0 && (
        <Notice
          banner
          tone="warning"
          action={{ label: 'Say who speaks…', onClick: () => setAsking(true) }}
        >
          Winnow does not know who speaks as {listOf(unexplained)}, so quotes from those turns are
          unverified.
        </Notice>
      )}
      {!overview && <Pending error={error} />}
      {overview?.cells.length === 0 && (
        <Empty icon={Columns3} title="There are no positions in this workspace">
          Import xray records, with their transcripts.
        </Empty>
      )}
      {overview && overview.cells.length > 0 && (
        <Page label="Positions" className="wide">
          <CoverageTable overview={overview} />
          <Cells cells={overview.cells} />
        </Page>
      )}
      {isAsking && settings && (
        <TranscriptsDialog settings={settings} onClose={() => setAsking(false)} />
      )}
    </>
  );
}
