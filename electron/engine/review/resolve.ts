// From a record's entries to its one review. It is pure, so every workspace comes to the same.
import type { Correction } from '#shared/corrections.ts';
import { type AuditState, isAccepted, isTurnedDown, type Masks } from '#shared/review.ts';
import type { DisputeState } from '#shared/team.ts';
import type { Binding } from '../store/records.ts';
import { lacksPrompt } from './binding.ts';
import { correctionIn } from './corrections.ts';
import {
  type FileVerdict,
  isDecisive,
  latestBy,
  ofType,
  type Remark,
  type StoredEntry,
  type Verdict,
} from './entry.ts';
import { type FileVoice, haveSameStatus, ownVoiceOf, wasOnOtherVersion } from './file-verdicts.ts';
import { type Judgment, linkedByRepairs, standingJudgments } from './judgments.ts';
import { masksIn } from './masks.ts';
import { resolveRemarks } from './remarks.ts';

export interface ResolveInput {
  /** They are in the order of their clocks. */
  entries: StoredEntry[];
  binding: Binding;
  /** What the source file holds now. */
  inFile: FileVerdict;
  /** The record has been edited in Winnow since the file said that. */
  isRepaired: boolean;
  /** A flag is no objection to accepting. */
  flagsAreFacts: boolean;
}

export interface ResolvedStatus {
  status: string;
  reviewer: string;
  isBulk: boolean;
  audit: AuditState;
  /** The verdict that the status rests on. It is absent for a status that came with a file. */
  by?: Verdict;
}

export interface Resolution extends ResolvedStatus {
  flags: string[];
  remarks: Remark[];
  /** The ids of the matches that are dismissed, in order. */
  dismissed: string[];
  masks: Masks | undefined;
  correction: Correction | undefined;
  state: DisputeState;
  /** What stands on this answer, on any of its versions. */
  judgments: Judgment[];
  /** What the file says in its own voice, which an undo of every verdict would return to. */
  fileVoice: FileVoice;
}

/** What a step of the resolution can draw on. */
interface ResolveState extends ResolveInput {
  judgments: Judgment[];
  fileVoice: FileVoice;
  isFlagged: boolean;
}

function statusOf({ status, reviewer, verdict }: Judgment, audit: AuditState): ResolvedStatus {
  return { status: status ?? 'draft', reviewer, isBulk: !!verdict?.isBulk, audit, by: verdict };
}

const withoutVerdict = (reviewer: string, audit: AuditState = 'none'): ResolvedStatus => ({
  status: 'draft',
  reviewer,
  isBulk: false,
  audit,
});

function fileVoiceOf(input: ResolveInput, verdicts: Verdict[]): FileVoice {
  const { entries, inFile, binding } = input;
  const voice = ownVoiceOf(inFile, verdicts, ofType(entries, 'verdict'));
  const chosen = ofType(entries, 'kept').findLast(({ over }) => haveSameStatus(over, voice));
  return chosen?.judged === binding.judged ? { ...chosen.kept, flags: voice.flags } : voice;
}

/** Tells whether some verdict stands only on other versions of the record, and is not applied. */
function hasStaleVerdict({ entries, binding }: ResolveState): boolean {
  const standing = standingJudgments(ofType(entries, 'verdict'), [], binding.judged);
  return standing.some((each) => isDecisive(each) && each.verdict?.judged !== binding.judged);
}

/** An acceptance that came with the file counts for the version that it came with. */
function fromFile(facts: ResolveState): ResolvedStatus {
  const { entries, binding, fileVoice, isRepaired } = facts;
  const { status, reviewer, isBulk = false } = fileVoice;
  if (status === 'draft' || isTurnedDown(status))
    return withoutVerdict(reviewer, hasStaleVerdict(facts) ? 'stale' : 'none');
  if (!isAccepted(status)) return { status, reviewer, isBulk, audit: 'arrived' };

  const isUntouched =
    !isRepaired && !entries.some(({ type }) => type === 'verdict' || type === 'remark');
  const hasOwnFlags = !facts.flagsAreFacts && fileVoice.flags.length > 0;
  if (facts.isFlagged && !(hasOwnFlags && isUntouched)) return withoutVerdict(reviewer);
  // Clearing the flag of an acceptance that came with one must not make it gold.
  const hasLostFlags = hasOwnFlags && !facts.isFlagged;
  const isStale =
    isRepaired ||
    hasLostFlags ||
    wasOnOtherVersion(fileVoice, ofType(entries, 'filed'), binding.judged);
  if (!isStale) return { status, reviewer, isBulk, audit: 'arrived' };
  // A file that nobody has touched here is not rewritten, since its own reviewer may have read it.
  return isUntouched
    ? { status, reviewer, isBulk, audit: 'stale' }
    : withoutVerdict(reviewer, 'stale');
}

/** Gives the status of a record on whose present version no verdict stands. */
function withoutPresentVerdict(facts: ResolveState, withdrawal?: Judgment): ResolvedStatus {
  const objections = facts.judgments.filter(({ status }) => isTurnedDown(status));
  const ofFile = objections.findLast(({ verdict }) => !verdict);
  const ofEntries = objections.findLast(({ verdict }) => verdict);
  if (ofEntries) return statusOf(ofEntries, 'stale');
  if (ofFile) return { ...statusOf(ofFile, 'arrived'), isBulk: !!facts.fileVoice.isBulk };
  if (withdrawal) return withoutVerdict(withdrawal.reviewer);
  // While the prompt cannot be read, nobody can say that it has changed, so the file's text stays.
  const { status, reviewer, isBulk = false } = facts.inFile;
  if (lacksPrompt(facts.binding) && isAccepted(status) && !facts.isFlagged && !facts.isRepaired) {
    const audit = fromFile(facts).audit === 'arrived' ? 'arrived' : 'stale';
    return { status, reviewer, isBulk, audit };
  }
  return fromFile(facts);
}

function decide(facts: ResolveState): ResolvedStatus & { state: DisputeState } {
  const { judgments, binding, isFlagged } = facts;
  const present = judgments.filter(({ verdict }) => verdict?.judged === binding.judged);
  const decisive = present.filter(isDecisive);
  const last = decisive.findLast(({ verdict }) => !verdict?.isBulk) ?? decisive.at(-1);
  if (!last) {
    const withdrawal = present.findLast(({ status }) => status === 'draft');
    return { ...withoutPresentVerdict(facts, withdrawal), state: '' };
  }
  const isObjectedTo = isFlagged || judgments.some(({ status }) => isTurnedDown(status));
  const isDisputed =
    decisive.some(({ status }) => status !== last.status) ||
    (isAccepted(last.status) && isObjectedTo);
  if (isDisputed) return { ...withoutVerdict(last.reviewer), state: 'disputed' };
  const isRuled = decisive.some(({ verdict }) => verdict?.isRuling);
  return { ...statusOf(last, 'here'), state: isRuled ? 'adjudicated' : '' };
}

function dismissedIn(entries: StoredEntry[]): string[] {
  return latestBy(ofType(entries, 'dismissal'), ({ match }) => match)
    .filter(({ isDismissed }) => isDismissed)
    .map(({ match }) => match)
    .sort();
}

function versionsOfAnswer({ entries, binding }: ResolveInput): Set<string> {
  const reread = ofType(entries, 'move').flatMap(({ answers }) =>
    answers ? { before: { answer: answers.before }, after: { answer: answers.after } } : [],
  );
  return linkedByRepairs(binding.answer, [...ofType(entries, 'repair'), ...reread], 'answer');
}

export function resolve(input: ResolveInput): Resolution {
  const { entries, binding, flagsAreFacts } = input;
  const answers = versionsOfAnswer(input);
  const isOnThisAnswer = ({ answer }: { answer: string }): boolean => answers.has(answer);
  const verdicts = ofType(entries, 'verdict').filter(isOnThisAnswer);
  const fileVoice = fileVoiceOf(input, verdicts);

  // An objection that the file has since dropped still counts. What it says now comes last.
  const fileVerdicts = [
    ...ofType(entries, 'filed')
      .filter(isOnThisAnswer)
      .map(({ said }) => said),
    ...verdicts.flatMap(({ onFile }) => onFile ?? []),
  ].filter((said) => said.flags.length > 0 || !haveSameStatus(said, input.inFile));
  const judgments = standingJudgments(verdicts, [...fileVerdicts, input.inFile], binding.judged);
  const flags = [...new Set(judgments.flatMap((each) => each.flags ?? []))].sort();
  const isFlagged = !flagsAreFacts && flags.length > 0;

  // A note is kept whatever becomes of the answer. A label or an intervention describes one answer.
  const remarks = ofType(entries, 'remark').filter(
    (remark) => remark.field === 'note' || isOnThisAnswer(remark),
  );
  return {
    ...decide({ ...input, judgments, fileVoice, isFlagged }),
    flags,
    remarks: resolveRemarks(remarks),
    dismissed: dismissedIn(entries),
    masks: masksIn(entries),
    correction: correctionIn(entries, binding.answer),
    judgments,
    fileVoice,
  };
}
