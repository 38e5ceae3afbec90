// A kind provides an `EvidenceFormat` so that its records are scanned for leaks.

import type { Evidence, FlagCheck, Hit } from '#shared/evidence.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { Choice } from '#shared/kinds.ts';
import type { FollowRef } from '../validation/rule.ts';
import type { Comparison } from './comparison.ts';
import type { HiddenText } from './hidden-text.ts';
import type { Foldable } from './passage.ts';

export interface ScannedText extends Foldable {
  pointer: string;
  /** Holds the string as written, where `text` differs from it. Every offset is the same in both. */
  original?: string;
}

/** A `weight` of 2 is a hint, 8 a term and 40 a long quote. Of matches that overlap, the weightiest stays. */
export interface Match extends Pick<Hit, 'range' | 'reason' | 'source' | 'weight' | 'likeness'> {
  flag: string | undefined;
  /** A weak match is dropped where another covers it, even one that points to another flag. */
  isWeak?: boolean;
  /** The match's id is made from this. By default, it is the folded text of the range. */
  spelling?: string;
}

export type FoundHit = Match & Pick<Hit, 'flag' | 'detector'> & { scanned: ScannedText };

export interface Detector {
  name: string;
  /** It is called for each of a record's texts, with each of the comparison's hidden texts. */
  find(scanned: ScannedText, hidden: HiddenText, comparison: Comparison): Iterable<Match>;
}

/** Says which texts of a record were compared with which hidden text. */
export interface Compared {
  texts: ScannedText[];
  comparison: Comparison;
  /** The texts are a prompt. That describes the same scene as the hidden text, so closeness in meaning is no alarm. */
  isPrompt?: boolean;
  /** Every match points to this flag, whatever the flag of its passage. */
  flag?: string;
}

/** Every file that is asked for here is remembered, so that a change to one renews the scene. */
export interface SceneFiles {
  follow: FollowRef;
  /** Gives the paths of the records in the same folder as `path` whose names end in `suffix`. */
  siblings(path: string, suffix: string): string[];
}

export interface Scene {
  hidden: HiddenText;
}

export interface ScanContext {
  path: string;
  /** It follows only the record's own refs. */
  follow: FollowRef;
  /** Finds the first record that refers to one of these files in that role. */
  listerOf(
    candidates: [ref: string, role: string][],
  ): { path: string; value: JsonObject } | undefined;
  /** Gathers a scene once for all its records. A record has one scene. */
  scene<Gathered extends Scene>(name: string, gather: (files: SceneFiles) => Gathered): Gathered;
  /** Holds what the user has marked as hidden. */
  marked: HiddenText;
  /** The user counts each record's system prompt as hidden. */
  hidesSystemPrompts: boolean;
  /** A reviewer's text is scanned in the place of the model's texts that it `replaces`. */
  correction?: { text: string; replaces: ScannedText[] };
  /** Reads a file on disk, in the root or the lore folder. */
  readText(ref: string): string | undefined;
}

export interface EvidenceFormat {
  /** The user can mark text as hidden under these flags. */
  hiddenFlags: Choice[];
  /** Its records bring no hidden text of their own, so only what the user marks can match. */
  hasNoHiddenText?: boolean;
  /** Gives the texts in which a reviewer can attach a passage to a flag. */
  texts(value: JsonObject): ScannedText[];
  scan(
    value: JsonObject,
    scanContext: ScanContext,
  ): Pick<Evidence, 'checks'> & { found: FoundHit[]; compared?: Compared };
  /** Names the record that holds the prompt, whose own hits the reviewer must be told of. */
  promptRef?(value: JsonObject): string;
}

export type CheckResult = Omit<FlagCheck, keyof Choice>;
