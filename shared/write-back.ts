// What a write-back would do, what it did, and what undoing it did.
import type { FileFinding } from './findings.ts';
import type { RecordRow } from './records.ts';
import { countOf } from './wording.ts';

export interface WriteBackPreview {
  /** These are the keys of the records that wait, in the order of their ids. */
  keys: number[];
  files: number;
  /** Stands for exactly these changes. A write-back that is given it writes no others. */
  token: string;
}

export interface WaitingRecord extends RecordRow {
  /** Completes "It will not be written, because …". */
  obstacle?: string;
}

/** A record that stands on one line in its file is given on several, as in the editor. */
export interface WaitingChange {
  before: string;
  after: string;
  /** The record starts on this line of its file. */
  line: number;
}

export interface WriteBackReport {
  written: number;
  conflicts: number;
  files: number;
  /** Counts changed records that an import found gone from their source. They are passed over. */
  missing: number;
  /** These say why each record that counts as a conflict was not written. */
  findings: FileFinding[];
}

/** Counts what is left to undo of the latest write-back. */
export interface LastWriteBack {
  at: string;
  records: number;
  files: number;
}

export interface UndoWriteBackReport {
  /** These count the files that are as they were before, and the records that had been written to them. */
  files: number;
  records: number;
  refused: number;
  /** These say why each of the refused files was left as it is. */
  findings: FileFinding[];
}

export function describeWriteBack({ written, files, conflicts, missing }: WriteBackReport): string {
  if (written + conflicts + missing === 0) return 'There is nothing to write back.';
  return [
    `Wrote ${countOf(written, 'record')} to ${countOf(files, 'file')}.`,
    ...(conflicts > 0 ? [`${countOf(conflicts, 'record')} could not be written.`] : []),
    ...(missing > 0 ? [`Passed over ${countOf(missing, 'record')} gone from the source.`] : []),
  ].join(' ');
}

export function describeUndoneWriteBack({ files, records, refused }: UndoWriteBackReport): string {
  if (files + refused === 0) return 'There is no write-back to undo.';
  const kept = `Your changes to ${countOf(records, 'record')} are still in the workspace.`;
  return [
    ...(files > 0 ? [`Restored ${countOf(files, 'file')}.`, kept] : []),
    ...(refused > 0 ? [`${countOf(refused, 'file')} could not be restored.`] : []),
  ].join(' ');
}
