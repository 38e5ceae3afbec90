import { z } from 'zod';
import { key, root as rootId, takes, text } from '../../contract/operation.ts';
import { path } from '../../contract/paths.ts';
import type { FileFinding, Finding } from '../../findings.ts';
import type { Assistance } from '../../markdown.ts';
import type { SourceRoot } from '../../records.ts';
import {
  type CriterionInfo,
  type PacketInfo,
  packetResolution,
  type ReviewTable,
  type ReviewView,
  ROW_FILTERS,
  reviewForm,
  type TypeInfo,
} from './reviews.ts';
import {
  type PlanReading,
  type Publication,
  type Published,
  planForm,
  type ReviewPreview,
  type RunList,
  type RunView,
  type StepTexts,
  type Submission,
} from './runs.ts';

/** A knowledge base is a root of the workspace, or any folder that holds a `kb` folder. */
const root = z.union([rootId, path()]);
const atRun = { root, run: text };
/** Without `step`, it is the one that the run is waiting for. */
const atStep = { ...atRun, step: text.optional() };
const limit = z.int().nonnegative();
/** Says how the worker is run. Without it, the worker is a person. */
const profile = z.record(text, z.json()).optional();
const start = { root, note: text, direction: text.optional(), profile };
/** An answer is the `text` that a person typed, a worker's `file`, or else the step's own output file. */
const answer = {
  ...atStep,
  text: text.optional(),
  file: path().optional(),
  model: text.optional(),
  profile,
};

export const commonplaceOperations = {
  listKnowledgeBases: takes({}).gives<SourceRoot[]>(),
  /** Finds the knowledge base around a path, unless `root` names it, and the path within it. */
  locateInKnowledgeBase: takes({ path: path(), root: path().optional() }).gives<{
    root: string;
    path: string;
  }>(),
  /** Gives the key of the file's record. */
  openDocument: takes({ root: rootId, path: text }).gives<number>(),
  readReview: takes({ key }).gives<ReviewView & { root: number }>(),
  readReviewFile: takes({ root, path: text }).gives<ReviewView>(),
  listTypes: takes({ root }).gives<TypeInfo[]>(),
  createDocument: takes({ root, type: text, path: text }).gives<string>(),
  listCriteria: takes({ root, note: text }).gives<CriterionInfo[]>(),
  readReviewTable: takes({
    root,
    search: text,
    show: z.enum(ROW_FILTERS),
    limit: limit.optional(),
  }).gives<ReviewTable>(),
  resolvePacket: takes({ root, ...packetResolution.shape }).gives<PacketInfo>(),
  requestReviews: takes({
    ...start,
    criteria: z.array(text),
    connect: z.boolean().optional(),
    again: z.boolean().optional(),
  }).gives<RunView>(),
  startFullPass: takes(start).gives<RunView>(),
  /** Resumes the note's recorded revision, or begins one. */
  startRevision: takes(start).gives<RunView>(),
  /** A plan that is refused begins nothing, and replaces nothing. */
  reviseByPlan: takes({ ...start, plan: path() }).gives<{
    findings: FileFinding[];
    run: RunView | null;
  }>(),
  replacePlan: takes({ ...atRun, plan: text }).gives<RunView>(),
  readPlanForm: takes({ ...atRun, text }).gives<PlanReading>(),
  /** Gives `text` with the form's changes, and what handing that in would find. */
  previewPlan: takes({ ...atRun, text, form: planForm }).gives<{
    text: string;
    findings: Finding[];
  }>(),
  abandonRun: takes({ ...atRun, reason: text.max(10_000) }).gives<RunView>(),
  /** Without `step`, an abandoned run goes on as it was, and any other from its last finished step. */
  reopenRun: takes(atStep).gives<RunView>(),
  listRuns: takes({ root, limit }).gives<RunList>(),
  readRun: takes(atRun).gives<RunView>(),
  readStep: takes(atStep).gives<StepTexts>(),
  checkAnswer: takes({ ...atStep, text }).gives<Finding[]>(),
  assistAnswer: takes({ ...atStep, text, offset: z.int() }).gives<Assistance>(),
  previewReview: takes({ ...atStep, form: reviewForm }).gives<ReviewPreview>(),
  quoteSelection: takes({
    ...atRun,
    range: z.strictObject({ start: z.int().min(0), end: z.int().min(0) }),
  }).gives<string>(),
  submitAnswer: takes(answer).gives<Submission>(),
  /** Tells what submitting would say. Nothing is stored, and no attempt is counted. */
  rehearseAnswer: takes(answer).gives<Submission>(),
  skipStep: takes(atStep).gives<RunView>(),
  approveSelection: takes({
    ...atStep,
    /** Without this or `chosen`, the selection's file is approved as it stands. */
    items: z.array(z.strictObject({ text, isChosen: z.boolean() })).optional(),
    /** Counts the proposals from 1. */
    chosen: z.array(z.int()).optional(),
  }).gives<RunView>(),
  readPublication: takes(atRun).gives<Publication>(),
  publish: takes({ ...atRun, approve: text.optional() }).gives<Published>(),
};
