import { SignalsSection } from '../evidence/SignalsSection.tsx';
import { useRuling } from '../team/ruling.ts';
import './review.css';
import { ListPlus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ReviewVocabulary } from '#shared/kinds.ts';
import type { RecordDetail } from '#shared/records.ts';
import type { Review } from '#shared/review.ts';
import { Button } from '../../ui/Button.tsx';
import { OpenEvidenceDialog } from '../evidence/OpenEvidenceDialog.tsx';
import { newRubric } from '../rubric/builder/open.ts';
import { RubricSection } from '../rubric/RubricSection.tsx';
import { Checklist } from './Checklist.tsx';
import { Interventions } from './Interventions.tsx';
import { Labels } from './Labels.tsx';
import { Notes } from './Notes.tsx';
import { useReview } from './use-review.ts';
import { VerdictBar } from './VerdictBar.tsx';

interface ReviewPanelProps {
  record: RecordDetail;
  review: Review;
  vocabulary: ReviewVocabulary;
}

export function ReviewPanel({ record, review, vocabulary }: ReviewPanelProps): ReactElement {
  const ruling = useRuling(record);
  const session = useReview(record, ruling);
  const ticked = ruling ? { ...record, review: { ...review, flags: ruling.flags } } : record;
  const dropped = review.flags
    .filter((flag) => !vocabulary.checklist.some(({ id }) => id === flag))
    .map((id) => ({ id, label: id, help: 'No longer on the checklist' }));
  return (
    <section className="fill review-panel" aria-label="Review">
      <div className="scroll" tabIndex={-1}>
        {record.rubrics && (
          <RubricSection
            record={record}
            rubrics={record.rubrics}
            session={session}
            isRuling={ruling !== undefined}
          />
        )}
        <SignalsSection record={record} />
        <Checklist
          record={ticked}
          choices={[...vocabulary.checklist, ...dropped]}
          session={session}
        />
        <Labels labels={review.labels} suggested={vocabulary.suggestedLabels} session={session} />
        {vocabulary.interventions.length > 0 && (
          <Interventions
            declared={review.interventions}
            choices={vocabulary.interventions}
            onChange={session.change}
          />
        )}
        <Notes notes={review.notes} session={session} />
        <Button small look="quiet" className="new-rubric" icon={ListPlus} onClick={newRubric}>
          New rubric…
        </Button>
      </div>
      <VerdictBar record={record} refusal={session.refusal} onVerdict={session.giveVerdict} />
      {session.unconfirmed && (
        <OpenEvidenceDialog
          record={record}
          onAccept={session.acceptAnyway}
          onClose={session.cancelAcceptance}
        />
      )}
    </section>
  );
}
