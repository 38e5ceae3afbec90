import { initial } from './001-initial.ts';
import { evidence } from './002-evidence.ts';
import { decisions } from './003-decisions.ts';
import { exportHistory } from './004-exports.ts';
import { consultedFiles } from './005-consulted.ts';
import { ownRecords } from './006-own-records.ts';
import { teams } from './007-teams.ts';
import { queues } from './008-queues.ts';
import { speed } from './009-speed.ts';
import { oneReviewFlow } from './010-one-review-flow.ts';
import { search } from './011-search.ts';
import { rowSketches } from './012-row-sketches.ts';
import { afterRemoval } from './013-after-removal.ts';
import { attachments } from './014-attachments.ts';
import { batches } from './015-batches.ts';
import { rubricAnswers } from './016-rubric-answers.ts';
import { attachedToContent } from './017-attached-to-content.ts';
import { meaning } from './018-meaning.ts';
import { draws } from './019-draws.ts';
import { bulkImport } from './020-bulk-import.ts';
import { acceptedCopies } from './021-accepted-copies.ts';
import { writtenFiles } from './022-written-files.ts';
import { entriesForOneRow } from './023-entries-for-one-row.ts';
import { conflictsByText } from './024-conflicts-by-text.ts';
import { lateObjections } from './025-late-objections.ts';
import { unfinishedImports } from './026-unfinished-imports.ts';

/** A workspace's `user_version` is the number of these that it has had. */
export const MIGRATIONS: readonly string[] = [
  initial,
  evidence,
  decisions,
  exportHistory,
  consultedFiles,
  ownRecords,
  teams,
  queues,
  speed,
  oneReviewFlow,
  search,
  rowSketches,
  afterRemoval,
  attachments,
  batches,
  rubricAnswers,
  attachedToContent,
  meaning,
  draws,
  bulkImport,
  acceptedCopies,
  writtenFiles,
  entriesForOneRow,
  conflictsByText,
  lateObjections,
  unfinishedImports,
];
