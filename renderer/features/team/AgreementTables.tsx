import { type ReactElement, useState } from 'react';
import { useEngine } from '../../app/engine.ts';
import { useDebounced } from '../../ui/hooks.ts';
import { Refusal } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { QuestionCard } from './QuestionCard.tsx';
import { VerdictAgreement } from './VerdictAgreement.tsx';

const TYPING_PAUSE_MS = 300;
const HELP =
  "1 is full agreement, and 0 is what chance would give. Krippendorff's alpha is for everybody, and Cohen's kappa for each pair. The percentage says how often a pair answered the same.";
const RUBRIC_HELP =
  "Each judge is measured against people's resolved answer: the ruling, or else the majority's. A cell of a matrix opens its records.";

export function AgreementTables(): ReactElement {
  const [typed, setTyped] = useState('');
  const query = useDebounced(typed, TYPING_PAUSE_MS);
  const { data: reports, error } = useEngine('readAgreement', { query });
  const withVerdicts = reports?.filter(({ records }) => records > 0);
  const cards = (reports ?? []).flatMap(({ kind, questions }) =>
    questions
      .filter(({ about }) => about === 'rubric')
      .map((each) => (
        <QuestionCard
          key={`${kind} ${each.id}`}
          selection={{ kind, view: '-is:missing', query }}
          question={each}
        />
      )),
  );
  return (
    <>
      <Section
        title="Agreement"
        help={HELP}
        aside={
          <input
            className="agreement-query"
            aria-label="Only records that match"
            placeholder="Only records that match a query"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        }
      >
        <div className="stack">
          <Refusal error={error} />
          {withVerdicts?.length === 0 && (
            <p className="card list-row muted">No record has a verdict from two reviewers yet.</p>
          )}
          {withVerdicts?.map((report) => (
            <VerdictAgreement key={report.kind} report={report} />
          ))}
        </div>
      </Section>
      {cards.length > 0 && (
        <Section title="Rubric questions and judges" help={RUBRIC_HELP}>
          <div className="stack">{cards}</div>
        </Section>
      )}
    </>
  );
}
