// The line above a record that holds a key, a token or a password.
import type { ReactElement } from 'react';
import { type Hit, keepsOutOfExports } from '#shared/evidence.ts';
import { describePointer } from '#shared/json/pointer.ts';
import type { RecordDetail } from '#shared/records.ts';
import { countOf } from '#shared/wording.ts';
import { call } from '../../app/engine.ts';
import { toastError } from '../../app/toasts.ts';
import { announce, writeTo } from '../../app/writes.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';

function dismiss(key: number, { id: hit }: Hit): void {
  writeTo(key, ({ revision }) =>
    call('decideEvidence', { key, revision, hit, decision: 'dismiss' }),
  ).then(announce, toastError);
}

export function SecretsNotice({ record }: { record: RecordDetail }): ReactElement | null {
  const [first, ...others] = record.secrets.filter(keepsOutOfExports);
  if (!first) return null;
  // The secret may be in a key that only some formats carry.
  const isExported = record.eligibility !== undefined && record.eligibility.tier !== 'none';
  const heading = isExported
    ? 'An export that would carry this secret leaves the record out.'
    : 'This record is left out of exports.';
  return (
    <Notice banner tone="warning">
      <strong>{heading}</strong> It has <code>{first.text}</code> in{' '}
      {first.pointer ? <code>{describePointer(first.pointer)}</code> : 'its text or its prompt'}.{' '}
      {first.reason}
      {others.length > 0 &&
        ` There ${others.length > 1 ? 'are' : 'is'} ${countOf(others.length, 'more match', 'more matches')}.`}
      <div className="row notice-choices">
        <Button small onClick={() => dismiss(record.key, first)}>
          Dismiss: it is no secret
        </Button>
      </div>
    </Notice>
  );
}
