import { z } from 'zod';
import type { SampleProgress } from '../quality.ts';
import { type KeyColumn, selection, sortOrder, type UnfinishedWork } from '../queue.ts';
import {
  type BulkReport,
  bulkChange,
  bulkTarget,
  type Completion,
  type Overview,
  type SampleReport,
  type SavedView,
  type SourceChanges,
  sampleRequest,
  savedView,
} from '../queues.ts';
import type { ImportReport } from '../reports.ts';
import { takes, text } from './operation.ts';

const completing = { selection, field: text, typed: text };

export const queueOperations = {
  completeValue: takes(completing).gives<Completion[]>(),
  completePath: takes(completing).gives<Completion[]>(),
  listKeyColumns: takes(selection.shape).gives<KeyColumn[]>(),
  /** Gives the ids of the rubric questions that are asked of the records at both ends of a list. */
  listAskedQuestions: takes(selection.shape).gives<string[]>(),
  /** Gives a sentence for each path that is compared or sorted by, and has a value such as 1,234. */
  findUnclearNumbers: takes({ selection, sort: sortOrder }).gives<string[]>(),
  findUnfinishedWork: takes(selection.shape).gives<UnfinishedWork | null>(),
  listViews: takes({}).gives<SavedView[]>(),
  saveView: takes(savedView.shape).gives<void>(),
  deleteView: takes({ name: text }).gives<SavedView>(),
  reviewInBulk: takes({
    ...bulkTarget.shape,
    change: bulkChange,
    /** It also accepts the records whose signals would hold them back. */
    includesSignals: z.boolean().optional(),
  }).gives<BulkReport>(),
  drawSample: takes(sampleRequest.shape).gives<SampleReport>(),
  listSamples: takes({}).gives<SampleReport[]>(),
  /** Gives the samples that were drawn from some of these records, each with how many of them. */
  listSamplesCovering: takes(bulkTarget.shape).gives<(SampleReport & { covered: number })[]>(),
  readSampleProgress: takes({ name: text }).gives<SampleProgress>(),
  deleteSample: takes({ name: text }).gives<void>(),
  readOverview: takes(selection.shape).gives<Overview>(),
  findSourceChanges: takes({}).gives<SourceChanges>(),
  importSourceChanges: takes({}).gives<ImportReport>(),
  /** Takes in the changed source files and the team's reviews that an export waits for. */
  catchUp: takes({}).gives<ImportReport>(),
  ignoreSourceChanges: takes({}).gives<void>(),
};
