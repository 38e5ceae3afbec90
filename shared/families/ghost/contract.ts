import { z } from 'zod';
import { key, revision, takes, text } from '../../contract/operation.ts';
import { path } from '../../contract/paths.ts';
import { day, decisionRequest, reasonText } from '../../decisions.ts';
import type { WriteResult } from '../../records.ts';
import { keyChoice } from '../../signing.ts';
import type { CounselorView, HealthReport, SignedBundle, SigningReview } from './counselor.ts';
import {
  type ChosenFile,
  type CounselorChoices,
  calibrationForm,
  counselorDraft,
  counselorForm,
  type DraftFinding,
  outcomeForm,
  relianceForm,
} from './forms.ts';

declare module '../../records.ts' {
  interface RecordExtras {
    /** Holds the key of the charter that this record belongs to, or is. */
    counselor?: number;
  }
}

/** What is signed is a file: that of a stored record, or one named by its path. */
const record = z.union([key, z.strictObject({ path: path(), root: path().optional() })]);

/** A new creation signature is to replace the record's chain. */
const startsOver = z.boolean().optional();

export const ghostOperations = {
  readCounselor: takes({ key }).gives<CounselorView>(),
  readHealth: takes({
    from: day.optional(),
    to: day.optional(),
    query: text.optional(),
  }).gives<HealthReport>(),
  logDecision: takes({
    key,
    revision,
    decision: decisionRequest,
    reason: reasonText,
  }).gives<WriteResult>(),
  counselorChoices: takes({}).gives<CounselorChoices>(),
  /** Describes the files in the order in which they were given. */
  hashFiles: takes({ paths: z.array(path('copy')) }).gives<Omit<ChosenFile, 'file'>[]>(),
  previewCounselor: takes({ form: counselorDraft }).gives<DraftFinding[]>(),
  /** Makes the counselor's folder inside `parent`, and gives the key of its charter. */
  createCounselor: takes({ form: counselorForm, parent: path('create-in') }).gives<number>(),
  recordReliance: takes({ key, form: relianceForm }).gives<WriteResult>(),
  recordOutcome: takes({ key, revision, form: outcomeForm }).gives<WriteResult>(),
  recordCalibration: takes({ key, form: calibrationForm }).gives<WriteResult>(),
  reviewSigning: takes({ record, startsOver }).gives<SigningReview>(),
  /** Gives the root-relative paths of the files that it wrote. */
  signRecord: takes({
    record,
    startsOver,
    signing: keyChoice,
    seal: text,
    acknowledged: z.array(text),
  }).gives<string[]>(),
  exportBundle: takes({ record, folder: path('export') }).gives<
    SignedBundle & { folder: string }
  >(),
};
