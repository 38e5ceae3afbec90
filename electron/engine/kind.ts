// A kind of record is one descriptor. The store, the window and the command line work from it.

import type { ProseView } from '#shared/audit.ts';
import type { Conversation } from '#shared/conversation.ts';
import type { DecisionDetails } from '#shared/decisions.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { ColumnInfo } from '#shared/kinds.ts';
import type { Content } from './content.ts';
import type { EvidenceFormat } from './evidence/format.ts';
import type { Address } from './files/paths.ts';
import type { ReviewFormat } from './review/format.ts';
import type { TrainingFormat } from './training-format.ts';
import type { Checks } from './validation/check.ts';
import type { Problem } from './validation/problem.ts';
import type { CheckContext, FollowRef, LinkedValue } from './validation/rule.ts';

export interface Ref extends Address {
  /** Names the key that holds the ref. */
  role: string;
  pointer: string;
}

export interface Column extends ColumnInfo {
  pointer: string;
  /** Reads a value that is not simply the text at `pointer`. */
  read?(value: JsonObject): string;
}

/** Describes a kind that lists records which do not refer back to it. An import seeks such lists. */
export interface Listing {
  /** The refs beneath this pointer are the list. */
  pointer: string;
  /** Matches something near the start of such a file, whatever the order of its keys. */
  pattern: RegExp;
  /** Files beside it whose names end in this belong with it. */
  companions: string;
}

export interface ProposedChange extends CheckContext {
  /** This is the record as it would be after the change. */
  record: JsonObject;
  referrers: Pick<LinkedValue, 'kind' | 'value'>[];
  /** The change holds from this day, where that is not today. */
  on?: string;
}

/** A kind has this if there are rules about how its records may change. */
export interface HistoryFormat {
  /** Says what a reason would be logged as. It throws a refusal if no reason can justify the change. */
  decisionsFor(change: ProposedChange): DecisionDetails[];
}

/** Tells a record from others. Without this, a record goes by its path or its content. */
export interface Identity {
  idPointer?: string;
  /** Gives another place for the id of some records. */
  idPointerIn?(value: JsonObject): string | undefined;
  /** Gives what a later import knows a record by, where that is not its id. Null means its content. */
  matchKey?(value: JsonObject, ownId: string | null): string | null;
  /** Tells whether two texts with one id are the same row, as two formats spell it. */
  isSameRow?(left: JsonObject, right: JsonObject): boolean;
  /** A user's kind file defines the kind. */
  isOwn?: boolean;
  /** The kind is recognised by a loose shape, and so gives way to a user's kind. */
  isGuessed?: boolean;
}

export interface KindChecks extends Checks {
  /** Runs in the place of `schemas` and `rules`, for a kind whose schema is the project's own. */
  check?(content: Content, setting: Pick<CheckContext, 'files' | 'path'>): Problem[];
  /** Guides completion and hover, where `schemas` do not serve. */
  editorSchema?: JsonObject;
  /** The findings depend on files of the root that are not records. */
  consultsFiles?: boolean;
  /** The findings can change from one day to the next. */
  readsClock?: boolean;
  history?: HistoryFormat;
}

/** Says how a record leads to other records and files. In each function, `path` is its own file. */
export interface Links {
  refs?(value: JsonObject, path: string): Ref[];
  /** Gives the refs of the records that it refers to, where its rules follow those too. */
  furtherRefs?(value: JsonObject, path: string, follow: FollowRef): Ref[];
  /** Gives the files that it vouches for by their hash. They are hashed, and never imported. */
  hashedFiles?(value: JsonObject, path: string): Ref[];
  /** Gives the names by which other records seek it. */
  names?(value: JsonObject, path: string): string[];
  /** Gives the names of the records that it seeks. */
  seeks?(value: JsonObject): string[];
  listing?: Listing;
  /** A folder that holds one of these is the root of such records. */
  rootFolders?: string[];
  /** Other records refer to it for their prompt. */
  holdsPrompt?: boolean;
}

/** Says how a record appears in lists, in searches and on its own screen. */
export interface Display {
  columns: Column[];
  /** Points at the status of a kind that has one of its own, but takes no verdicts here. */
  statusPointer?: string;
  excerpt(value: JsonObject): string;
  /** No phrase matches across two texts of a list. Without this, the kind's conversation is searched. */
  searchText?(value: JsonObject): string | string[];
  prose?(value: JsonObject, follow: FollowRef, more: CheckContext & { text: string }): ProseView;
}

/** Every kind is checked and displayed. The other capabilities are its own choice. */
export interface Kind {
  name: string;
  label: string;
  pluralLabel: string;
  /** Raise it when a rule, a column or the search text changes, so that workspaces recheck. */
  version: number;
  /** Without it, the text is JSON. */
  syntax?: 'markdown';
  /** Its records are halves of conversations, which `batches/` joins. They are never changed by hand. */
  isBatchRow?: boolean;
  checks: KindChecks;
  display: Display;
  identity?: Identity;
  links?: Links;
  /** Reads a record, if it is a conversation. A value from `parseAsWritten` keeps every digit. */
  conversation?(value: JsonObject): Conversation | undefined;
  /** It takes verdicts. */
  review?: ReviewFormat;
  /** It is scanned for leaks. */
  evidence?: EvidenceFormat;
  /** Its answers become training rows. */
  training?: TrainingFormat;
  /** It teaches other parts of the system than the one that answers. */
  organs?: TrainingFormat[];
}

export function refsOf({ links }: Kind, value: JsonObject, path: string): Ref[] {
  return links?.refs?.(value, path) ?? [];
}
