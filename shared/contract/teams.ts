import { z } from 'zod';
import type { AgreementReport } from '../agreement.ts';
import { type Alternatives, OUTCOMES } from '../alternatives.ts';
import { type BulkReport, bulkTarget, type SavedView, split } from '../queues.ts';
import type { WriteResult } from '../records.ts';
import { keyChoice } from '../signing.ts';
import type { SyncReport, TeamStatus } from '../team.ts';
import { judged, key, revision, takes, text } from './operation.ts';
import { path } from './paths.ts';

export const teamOperations = {
  readSyncState: takes({}).gives<Pick<TeamStatus, 'folder' | 'unsent'>>(),
  readTeam: takes({}).gives<TeamStatus>(),
  setTeamOptions: takes({
    isBlind: z.boolean().optional(),
    requiresSignatures: z.boolean().optional(),
  }).gives<void>(),
  setSharedFolder: takes({ path: path('share') }).gives<void>(),
  sync: takes({ signing: keyChoice.optional() }).gives<SyncReport>(),
  assign: takes({ ...bulkTarget.shape, split }).gives<BulkReport>(),
  listAssignments: takes({}).gives<SavedView[]>(),
  readAgreement: takes({ query: text }).gives<AgreementReport[]>(),
  readAlternatives: takes({ key }).gives<Alternatives>(),
  pick: takes({
    key,
    revision,
    judged,
    other: z.strictObject({ key, revision }),
    outcome: z.enum(OUTCOMES).nullable(),
  }).gives<WriteResult>(),
};
