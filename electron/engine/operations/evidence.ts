// What a reviewer decides about a hit.

import { WinnowError } from '#shared/errors.ts';
import { type FlagCheck, type Hit, quotingNote } from '#shared/evidence.ts';
import type { WriteResult } from '#shared/records.ts';
import type { ReviewChange } from '#shared/review.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import { quote, shorten } from '#shared/wording.ts';
import { evidenceOf } from '../records/evidence.ts';
import { kindOf } from '../records/kinds.ts';
import { secretsOf } from '../records/secrets.ts';
import { isBlindTo } from '../review/blind-review.ts';
import type { ReviewContext } from '../review/context.ts';
import { dismissalEntries } from '../review/intentions.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { inWorkspace } from './handler.ts';
import { review } from './review.ts';
import { commitStep, openRecord } from './write.ts';

const QUOTED_IN_HISTORY = 60;

/** A secret belongs to no check. */
function findHit(store: Store, record: StoredRecord, id: string): { hit: Hit; check?: FlagCheck } {
  const secret = secretsOf(store, record).find((each) => each.id === id);
  if (secret) return { hit: secret };
  const evidence = evidenceOf(store, record);
  const hit = evidence?.hits.find((each) => each.id === id && each.detector !== 'attached');
  const check = evidence?.checks.find((each) => each.id === hit?.flag);
  if (!hit || !check)
    throw new WinnowError(
      'not-found',
      `"${record.id}" has no match ${quote(id)}. It may have changed since it was scanned.`,
    );
  return { hit, check };
}

/** A record that has no such flag, as a packet has not, is labelled and sent back for revision. */
function confirmation(
  store: Store,
  record: StoredRecord,
  hit: Hit,
  { label }: FlagCheck,
): ReviewChange {
  const where = hit.source?.path ? ` See ${hit.source.path}.` : '';
  const addNote = `${quotingNote(label, hit.text)} ${hit.reason}${where}`;
  const checklist = kindOf(store, record).review?.vocabulary.checklist;
  if (checklist?.some(({ id }) => id === hit.flag)) return { flag: [hit.flag], addNote };
  const status = record.status === 'rejected' ? undefined : 'useful_needs_revision';
  return { status, addLabels: [hit.flag], addNote };
}

function setDismissed(
  workspace: Workspace,
  context: ReviewContext,
  hit: Hit,
  isDismissed: boolean,
  author: string,
): WriteResult {
  const stamp = workspace.stamp(author);
  const words = quote(shorten(withoutSecrets(hit.text), QUOTED_IN_HISTORY));
  const reason = `${isDismissed ? 'Dismissed' : 'Reopened'} the match ${words}`;
  const entries = context.enter(dismissalEntries([hit.id], isDismissed), stamp);
  const cause = { ...stamp, action: 'evidence', reason };
  return commitStep(workspace, context, { cause, entries });
}

export const evidenceHandlers = inWorkspace({
  decideEvidence(workspace, request, { author }) {
    const { store } = workspace;
    return store.transaction(() => {
      const context = openRecord(workspace, request);
      const { record } = context;
      const { hit, check } = findHit(store, record, request.hit);
      const wanted = request.decision === 'reopen' ? 'dismissed' : 'open';
      // Blind, a reviewer cannot see that somebody else has confirmed it.
      const isOpenToThem = hit.state === 'confirmed' && isBlindTo(store, record.key, author);
      if ((isOpenToThem ? 'open' : hit.state) !== wanted)
        throw new WinnowError(
          'refused',
          `This match is ${hit.state}, and only one that is ${wanted} can be ${request.decision}ed.`,
        );
      if (request.decision !== 'confirm')
        return setDismissed(workspace, context, hit, request.decision === 'dismiss', author);
      if (!check)
        throw new WinnowError(
          'refused',
          'A secret needs no confirming. Its record stays out of exports until the match is dismissed.',
        );
      const change = confirmation(store, record, hit, check);
      return review(workspace, { key: record.key, revision: record.revision, change }, { author });
    });
  },
});
