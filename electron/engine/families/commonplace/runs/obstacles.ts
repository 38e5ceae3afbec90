// Why a candidate cannot be published. A run's state and publication itself both go by these.
import { accessSync, constants } from 'node:fs';
import { dirname, join } from 'node:path';
import { toFailure } from '#shared/errors.ts';
import { isError } from '#shared/findings.ts';
import { sha256Of } from '../../../files/digests.ts';
import { readMarkdown } from '../../../markdown/document.ts';
import { packetOf } from '../full-pass/packet.ts';
import { briefOf } from './begin.ts';
import { editProblems } from './edit-step.ts';
import { outsideProblem, type Run } from './run.ts';

export const CONFLICT =
  'The note has changed on disk since the run began. The candidate is kept in the run.';

function briefObstacles(run: Run): string[] {
  const { note, brief } = run.record;
  try {
    const live = briefOf(run.files, note, readMarkdown(run.startText));
    const liveHash = live === undefined ? undefined : sha256Of(live);
    return liveHash === brief?.sha256 ? [] : ['The write brief has changed since the run began.'];
  } catch (error) {
    return [toFailure(error).message];
  }
}

function noteObstacles({ liveText, startText }: Run, candidate: string): string[] {
  if (liveText === undefined) return ['The note is gone, or has been replaced by a link.'];
  return [startText, candidate].includes(liveText) ? [] : [CONFLICT];
}

function packetObstacles(run: Run, candidate: string): string[] {
  if (run.record.kind !== 'full-pass') return [];
  try {
    const { path, text } = packetOf(run, candidate);
    return [run.conflictAt(path, text) ?? outsideProblem(run.files, path) ?? []].flat();
  } catch (error) {
    const { message, details = [] } = toFailure(error);
    return [[message, ...details].join(' ')];
  }
}

/** The note's type may have become stricter since the edit was accepted. */
function candidateObstacles(run: Run, candidate: string): string[] {
  return editProblems(run, run.startText, readMarkdown(candidate))
    .filter(isError)
    .map(({ message }) => `The candidate is no longer valid. ${message}`);
}

export function obstaclesTo(run: Run, candidate: string): string[] {
  return [
    ...noteObstacles(run, candidate),
    ...briefObstacles(run),
    ...packetObstacles(run, candidate),
    ...candidateObstacles(run, candidate),
  ];
}

/** Foresees the refusal that publication would get from the system when it writes the note. */
export function permissionObstacles(run: Run, candidate: string): string[] {
  if (run.liveText === candidate) return [];
  const path = join(run.files.root, run.record.note);
  try {
    accessSync(path, constants.W_OK);
    accessSync(dirname(path), constants.W_OK);
    return [];
  } catch {
    return ['The note or its folder is read-only.'];
  }
}
