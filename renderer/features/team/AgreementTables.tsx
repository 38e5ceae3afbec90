import { type ReactElement, useState } from 'react';
import { type AgreementReport, coefficient, describeBlindness } from '#shared/agreement.ts';
import { percent } from '#shared/queues.ts';
import { countOf } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { useKind } from '../../app/session.ts';
import { useDebounced } from '../../ui/hooks.ts';
import { Refusal } from '../../ui/Notice.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { Section } from '../../ui/Section.tsx';
import { QuestionCard } from './QuestionCard.tsx';

const TYPING_PAUSE_MS = 300;
const HELP =
  "1 is full agreement, and 0 is what chance would give. Krippendorff's alpha is for everybody, and Cohen's kappa for each pair.";
const RUBRIC_HELP =
  "Each judge is measured against people's resolved answer: the ruling, or else the majority's. A cell of a matrix opens its records.";

function Table({ report }: { report: AgreementReport }): ReactElement {
  const { kind, records } = report;
  const questions = report.questions.filter(({ about }) => about !== 'rubric');
  const reasons = new Set(
    questions
      .flatMap((question) => [question, ...question.pairs])
      .flatMap(({ whyUndefined }) => whyUndefined ?? []),
  );
  const label = useKind(kind)?.pluralLabel ?? kind;
  return (
    <ScrollArea label={`Agreement on ${label}`} className="card">
      <table className="figures">
        <thead>
          <tr>
            <th scope="col">
              {label} <small className="muted">{describeBlindness(report)}</small>
            </th>
            <th scope="col">
              Alpha <small className="muted">{countOf(records, 'record')}</small>
            </th>
            {questions[0]?.pairs.map(({ reviewers, records: shared }) => (
              <th key={reviewers.join()} scope="col">
                {reviewers.join(' and ')}{' '}
                <small className="muted">Kappa, on {countOf(shared, 'record')}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {questions.map(({ id, label: question, alpha, pairs }) => (
            <tr key={id}>
              <th scope="row">{question}</th>
              <td className={alpha === null ? 'muted' : undefined}>{coefficient(alpha)}</td>
              {pairs.map(({ reviewers, kappa, agreed, records: shared }) => (
                <td key={reviewers.join()} className={kappa === null ? 'muted' : undefined}>
                  {coefficient(kappa)}
                  {kappa !== null && (
                    <span className="muted"> · {percent(agreed / shared)} the same</span>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {reasons.size > 0 && (
        <div className="stack padded muted">
          {[...reasons].map((reason) => (
            <p key={reason}>n/a: {reason}</p>
          ))}
        </div>
      )}
    </ScrollArea>
  );
}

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
            <Table key={report.kind} report={report} />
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
