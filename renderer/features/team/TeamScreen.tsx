import './team.css';
import type { ReactElement } from 'react';
import { termFor } from '#shared/query/parse.ts';
import type { TeamStatus } from '#shared/team.ts';
import { formatNumber } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { showListed } from '../../app/navigation.ts';
import { CheckField } from '../../ui/Field.tsx';
import { Page } from '../../ui/Page.tsx';
import { Section } from '../../ui/Section.tsx';
import { Pending } from '../../ui/States.tsx';
import { useFirstRows } from '../../ui/use-first-rows.tsx';
import { AgreementTables } from './AgreementTables.tsx';
import { setTeamOptions } from './actions.ts';
import { SharedFolder } from './SharedFolder.tsx';

const REVIEWERS_AT_FIRST = 20;

function Count({ count, query }: { count: number; query: string }): ReactElement {
  return (
    <td>
      {count === 0 ? (
        <span className="muted">0</span>
      ) : (
        <button type="button" className="link" title={query} onClick={() => showListed(query)}>
          {formatNumber(count)}
        </button>
      )}
    </td>
  );
}

function Reviewers({ team: { reviewers, isBlind } }: { team: TeamStatus }): ReactElement {
  const { shown, more } = useFirstRows(reviewers, REVIEWERS_AT_FIRST);
  return (
    <Section
      title="Reviewers"
      help="To share out work, open a list and choose Split among reviewers from its menu."
      aside={
        <CheckField checked={isBlind} onChange={(isOn) => setTeamOptions({ isBlind: isOn })}>
          Blind: hide earlier verdicts until mine is in
        </CheckField>
      }
    >
      <div className="card">
        {reviewers.length === 0 ? (
          <p className="list-row muted">Nobody has given a verdict, or been assigned a record.</p>
        ) : (
          <table className="figures">
            <thead>
              <tr>
                {['Reviewer', 'Verdicts', 'Assigned', 'Still to do'].map((heading) => (
                  <th key={heading} scope="col">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map(({ name, verdicts, assigned, left }) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <Count count={verdicts} query={termFor('by', name)} />
                  <Count count={assigned} query={termFor('assigned', name)} />
                  <Count count={left} query={termFor('todo', name)} />
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {more}
      </div>
    </Section>
  );
}

export function TeamScreen(): ReactElement {
  const { data: team, error } = useEngine('readTeam', {});
  return (
    <>
      <header className="screen-header">
        <h1>Team</h1>
      </header>
      {team ? (
        <Page label="Team">
          <SharedFolder team={team} />
          <Reviewers team={team} />
          <AgreementTables />
        </Page>
      ) : (
        <Pending error={error} />
      )}
    </>
  );
}
