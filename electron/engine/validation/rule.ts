import type { LoggedDecision } from '#shared/decisions.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { ReadingOptions } from '#shared/reading-options.ts';
import type { Standing } from '../batches/rows.ts';
import type { HashedFile } from '../files/digests.ts';
import type { Address } from '../files/paths.ts';
import type { RootFiles } from '../files/root-files.ts';
import type { Problem } from './problem.ts';

/** A workspace remembers this of a record. */
export interface Past {
  /** Gives its stored revisions from this number on, oldest first. */
  versions(from?: number): Iterable<JsonObject>;
  decisions(): LoggedDecision[];
  /** It is no longer in its source file. */
  isGone: boolean;
}

export interface LinkedValue {
  kind: string;
  value: JsonObject;
  /** It is root-relative. */
  path: string;
  past?: Past;
  options?: ReadingOptions;
}

/** A ref leads to a link. The state `file` means that it exists but is not exactly one record. */
export type Link = { state: 'outside' | 'absent' | 'file' } | ({ state: 'record' } & LinkedValue);

export type FollowRef = (ref: string) => Link;

/** Holds everything outside a record that can be part of its prompt. */
export interface Surroundings {
  /** This is the root-relative path of the record's file. */
  path: string;
  /** Reads the root's files as they are on disk. */
  files: RootFiles;
  follow: FollowRef;
}

/** Holds everything outside a record on which its findings depend. */
export interface CheckContext extends Surroundings {
  /** Gives the records that go by a name which this one seeks, in the order of their files. */
  named(name: string, which?: { exceptOwn: boolean }): LinkedValue[];
  /** These say how the user wants its file read. */
  options: ReadingOptions;
  hashOf(address: Address): HashedFile;
  hasFolder(address: Address): boolean;
  now: Date;
  /** Gives what joining has found out, for a row of a batch file. */
  batchStanding?(): Standing | undefined;
  /** It is absent without a workspace, and before the record is stored. */
  past?: Past;
}

export type Report = Omit<Problem, 'rule' | 'severity'> &
  Partial<Pick<Problem, 'rule' | 'severity'>>;

export interface RuleContext<Value> extends CheckContext {
  /** Has its declared type only at the rule's `reads`, and wherever `isSound` says so. */
  record: Value;
  text: string;
  /** Tells whether no earlier finding has put this place, its parents or its children in doubt. */
  isSound(pointer: string): boolean;
  /** Reports an error, unless the report gives another severity. */
  report(report: Report): void;
}

export interface Rule<Value = JsonObject> {
  id: string;
  /** The manual describes the rule with this sentence. */
  summary: string;
  /** The rule is skipped unless these places are sound. That keeps one mistake to one finding. */
  reads: string[];
  /** What this rule reports is a wrong value, from which later rules must conclude nothing. */
  spoils?: boolean;
  /** Schema violations at these places are reported under this rule. */
  names?: RegExp;
  check?(context: RuleContext<Value>): void;
}
