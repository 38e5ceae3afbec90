// A kind of record is one descriptor. The store, the window and the command line work from it.
import type { AuditView } from '#shared/audit.ts';
import type { JsonEdit } from '#shared/json/edit.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { ColumnInfo, ReviewVocabulary } from '#shared/kinds.ts';
import type { Review, ReviewChange } from '#shared/review.ts';
import type { Reason } from '#shared/training.ts';
import type { Checks } from './validation/check.ts';
import type { FollowRef } from './validation/rule.ts';

/** A record's text and its value. The value may break its schema in any way. */
export interface Content {
  text: string;
  value: JsonObject;
}

export interface Ref {
  /** The key that holds the ref. */
  role: string;
  pointer: string;
  target: string;
}

export interface Column extends ColumnInfo {
  pointer: string;
}

/** How a kind takes verdicts. */
export interface ReviewFormat {
  vocabulary: ReviewVocabulary;
  read(value: JsonObject): Review;
  edits(value: JsonObject, change: ReviewChange, reviewer: string): JsonEdit[];
  /** Top-level keys that hold the review, and so are no part of what a verdict is about. */
  reviewKeys: string[];
  prompt(value: JsonObject, follow: FollowRef): string | undefined;
  /** Why a person may not make this edit. `before` may have been made out from broken text. */
  objections(before: Content & { isJson: boolean }, after: Content): string[];
  view(content: Content, follow: FollowRef): AuditView;
}

export interface StoredNeighbour {
  value: JsonObject;
  errors: number;
}

export interface Neighbours {
  /** The one record that a ref leads to. */
  linked(ref: string): StoredNeighbour | undefined;
  /** Records that refer to this one under a role. */
  referrers(role: string): JsonObject[];
  isThisRecord(ref: string): boolean;
}

export interface TrainingExample {
  prompt: string;
  completion: string;
  lane: string;
  /** Counted on the card, and never put in a row. */
  labels: string[];
  /** Why it is a draft. Empty for gold. */
  shortfalls: Reason[];
  /** What could not be checked, and does not keep it out. */
  caveats: string[];
  metadata: Record<string, string>;
}

/** How an accepted record without errors becomes a training example. */
export interface TrainingFormat {
  lanes: readonly string[];
  example(content: Content, neighbours: Neighbours): TrainingExample | { excluded: Reason };
}

export interface Kind extends Checks {
  name: string;
  label: string;
  pluralLabel: string;
  /** Raise it when a rule, a column or the search text changes, so that workspaces recheck. */
  version: number;
  idPointer?: string;
  /** For a kind that has a status of its own but takes no verdicts here. */
  statusPointer?: string;
  columns: Column[];
  refs(value: JsonObject): Ref[];
  excerpt(value: JsonObject): string;
  searchText(value: JsonObject): string;
  review?: ReviewFormat;
  training?: TrainingFormat;
}

export type Recognition = { kind: Kind } | { unsupported: string; pointer: string };

export interface Family {
  kinds: Kind[];
  recognise(value: JsonObject): Recognition | undefined;
  /** Folders that stand directly in a corpus root. JSON beneath them belongs to the corpus. */
  corpusFolders: string[];
}
