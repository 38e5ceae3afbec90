import type { ReactElement } from 'react';
import { type Conversation, describeCutOff } from '#shared/conversation.ts';
import type { RecordDetail } from '#shared/records.ts';
import { Notice } from '../../ui/Notice.tsx';

interface AnswerNoticeProps {
  record: RecordDetail;
  conversation: Conversation;
}

/** The turns alone do not show that an answer is cut off, or why a batch's row lacks one of its halves. */
export function AnswerNotice({
  record,
  conversation: { cutOff },
}: AnswerNoticeProps): ReactElement {
  const ofBatch = record.findings.filter(({ rule }) => rule.startsWith('batch-'));
  return (
    <>
      {ofBatch.map(({ severity, message }) => (
        <Notice key={message} banner tone={severity === 'error' ? 'danger' : 'warning'}>
          {message}
        </Notice>
      ))}
      {cutOff && !record.review?.correction && (
        <Notice banner tone="warning">
          {describeCutOff(cutOff)}
        </Notice>
      )}
    </>
  );
}
