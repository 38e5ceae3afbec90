// Shows how well people agree on one rubric question, and how well each judge agrees with them.
import { ChevronRight } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import {
  type Agreement,
  type Comparison,
  coefficient,
  describeShare,
  remarksOnAgreement,
} from '#shared/agreement.ts';
import type { Selection } from '#shared/queue.ts';
import { countOf } from '#shared/wording.ts';
import { useKind } from '../../app/session.ts';
import { DialogButton } from '../../app/shell/DialogButton.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { useFirstRows } from '../../ui/use-first-rows.tsx';
import { ColumnAnswersDialog } from '../answers/ColumnAnswersDialog.tsx';
import { ConfusionTable } from './ConfusionTable.tsx';
import { mostSharedFirst, PAIRS_AT_FIRST } from './pairs.ts';

/** A judge's matrix is open at first, unless it has more rows than this. */
const SMALL_MATRIX = 7;

function Figure({ name, value }: { name: string; value: number | null }): ReactElement {
  return (
    <span className="figure" title={value === null ? undefined : coefficient(value, 3)}>
      <span className="muted">{name}</span> <strong>{coefficient(value)}</strong>
    </span>
  );
}

interface ComparisonRowProps {
  comparison: Comparison;
  sides: [string, string];
  isOfJudge?: boolean;
}

function ComparisonRow({ comparison, sides, isOfJudge = false }: ComparisonRowProps): ReactElement {
  const { records, kappa, whyUndefined, matrix } = comparison;
  const [isOpen, setOpen] = useState(isOfJudge && (matrix?.labels.length ?? 0) <= SMALL_MATRIX);
  const line = (
    <>
      <span className="list-main">
        <span>
          {sides.join(' and ')} {isOfJudge && <Badge>Judge</Badge>}
        </span>
        {whyUndefined && <span className="muted">{whyUndefined}</span>}
      </span>
      {records > 0 && <span className="muted">The same on {describeShare(comparison)}</span>}
      <Figure name="Kappa" value={kappa} />
    </>
  );
  if (!matrix || records === 0) return <div className="list-row">{line}</div>;
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="list-row">
        <ChevronRight className="muted" aria-hidden />
        {line}
      </summary>
      {isOpen && <ConfusionTable matrix={matrix} sides={sides} />}
    </details>
  );
}

interface QuestionCardProps {
  /** Finds the records that the figures are of. */
  selection: Selection & { kind: string };
  question: Agreement;
}

export function QuestionCard({ selection, question }: QuestionCardProps): ReactElement {
  const { id, label, records, alpha, whyUndefined, isOrdinal, pairs, judges } = question;
  const kindLabel = useKind(selection.kind)?.pluralLabel ?? selection.kind;
  const { shown, more } = useFirstRows(mostSharedFirst(pairs), PAIRS_AT_FIRST);
  return (
    <section className="card question-agreement" aria-label={`Agreement on ${label}`}>
      <header className="list-row">
        <div className="list-main">
          <h3>{label}</h3>
          <span className="muted">
            {kindLabel} ·{' '}
            {whyUndefined ?? `Two or more people answered ${countOf(records, 'record')}.`}
          </span>
        </div>
        <DialogButton small dialog={<ColumnAnswersDialog selection={selection} questionId={id} />}>
          Take answers from a column…
        </DialogButton>
        <Figure name={isOrdinal ? 'Ordinal alpha' : 'Alpha'} value={alpha} />
      </header>
      {shown.map((pair) => (
        <ComparisonRow key={pair.reviewers.join('\n')} comparison={pair} sides={pair.reviewers} />
      ))}
      {more}
      {judges.map((judge) => (
        <ComparisonRow
          key={judge.name}
          comparison={judge}
          sides={['People', judge.name]}
          isOfJudge
        />
      ))}
      {remarksOnAgreement(question).map((remark) => (
        <p key={remark} className="list-row muted">
          {remark}
        </p>
      ))}
    </section>
  );
}
