// Shows how well reviewers agree on the verdict and on each flag, in one kind of record.
import type { ReactElement } from 'react';
import {
  type Agreement,
  type AgreementReport,
  coefficient,
  describeBlindness,
  type PairAgreement,
} from '#shared/agreement.ts';
import { percent } from '#shared/queues.ts';
import { countOf } from '#shared/wording.ts';
import { useKind } from '../../app/session.ts';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { useFirstRows } from '../../ui/use-first-rows.tsx';
import { mostSharedFirst, PAIRS_AT_FIRST } from './pairs.ts';

function Kappa({ pair }: { pair: PairAgreement | undefined }): ReactElement {
  if (!pair || pair.kappa === null) return <td className="muted">{coefficient(null)}</td>;
  return (
    <td>
      {coefficient(pair.kappa)}{' '}
      <small className="muted">{percent(pair.agreed / pair.records)}</small>
    </td>
  );
}

function WhyUndefined({ questions }: { questions: Agreement[] }): ReactElement | null {
  const reasons = new Set(
    questions
      .flatMap((question) => [question, ...question.pairs])
      .flatMap(({ whyUndefined }) => whyUndefined ?? []),
  );
  if (reasons.size === 0) return null;
  return (
    <div className="stack padded muted">
      {[...reasons].map((reason) => (
        <p key={reason}>n/a: {reason}</p>
      ))}
    </div>
  );
}

export function VerdictAgreement({ report }: { report: AgreementReport }): ReactElement {
  const { kind, records } = report;
  const label = useKind(kind)?.pluralLabel ?? kind;
  const questions = report.questions.filter(({ about }) => about !== 'rubric');
  // The verdict and the flags come from the same records, so each has the same pairs in the same order.
  const pairs = (questions[0]?.pairs ?? []).map((pair, place) => ({ ...pair, place }));
  const { shown, more } = useFirstRows(mostSharedFirst(pairs), PAIRS_AT_FIRST);
  return (
    <div className="card">
      <ScrollArea label={`Agreement on ${label}`}>
        <table className="figures verdict-agreement">
          <thead>
            <tr>
              <th scope="col">
                {label} <small className="muted">{describeBlindness(report)}</small>
              </th>
              {questions.map(({ id, label: question }) => (
                <th key={id} scope="col">
                  {question}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row">
                Everybody <small className="muted">Alpha, on {countOf(records, 'record')}</small>
              </th>
              {questions.map(({ id, alpha }) => (
                <td key={id} className={alpha === null ? 'muted' : undefined}>
                  {coefficient(alpha)}
                </td>
              ))}
            </tr>
            {shown.map(({ reviewers, records: shared, place }) => (
              <tr key={reviewers.join('\n')}>
                <th scope="row">
                  {reviewers.join(' and ')}{' '}
                  <small className="muted">Kappa, on {countOf(shared, 'record')}</small>
                </th>
                {questions.map((question) => (
                  <Kappa key={question.id} pair={question.pairs[place]} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollArea>
      {more}
      <WhyUndefined questions={questions} />
    </div>
  );
}
