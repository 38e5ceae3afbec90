// The front ends know each kind of record only from these descriptions.

import type { JsonObject } from './json/value.ts';
import type { Question } from './rubrics/rubric.ts';
import type { SignalInfo } from './signals.ts';

export interface Choice {
  id: string;
  label: string;
  help: string;
}

export interface ColumnInfo {
  /** It is also the column's field in a query. */
  id: string;
  label: string;
  /** The column answers to these query fields too. */
  aliases?: string[];
  values?: readonly string[];
  hiddenAtFirst?: boolean;
  /** Its values are sentences, and not names. */
  isProse?: boolean;
  /** Its value is what people call the record, so a click on it opens that. */
  isTitle?: boolean;
  /** The overview has no chart of it. */
  isUncharted?: boolean;
  /** Gives a width in pixels, where the usual one is too narrow. */
  width?: number;
}

export interface ReviewVocabulary {
  /** These stand above the checklist. The defaults are those of the leakage audit. */
  title?: string;
  hint?: string;
  /** A flag describes the model and is no fault of the record, which can still be accepted. */
  flagsAreFacts?: boolean;
  checklist: Choice[];
  /** These flags of the checklist are leaks. */
  leaks?: string[];
  interventions: Choice[];
  suggestedLabels: string[];
}

export interface KindInfo {
  name: string;
  label: string;
  pluralLabel: string;
  columns: ColumnInfo[];
  /** Holds the kind's schema, then those that it refers to. */
  schemas: JsonObject[];
  /** Only a kind that takes verdicts has one. */
  vocabulary?: ReviewVocabulary;
  hasStatus: boolean;
  isScanned: boolean;
  /** Its answers are compared for near-duplicates, and make training rows. */
  isAnswer: boolean;
  /** Other records refer to it for their prompt. */
  holdsPrompt: boolean;
  /** Without it, the text is JSON. */
  syntax?: 'markdown';
  /** Only a kind that can be exported has these. */
  lanes?: readonly string[];
}

export interface QueryField {
  name: string;
  help: string;
  values: readonly string[];
}

export interface Catalogue {
  /** Changes when the user's own kinds or rubrics do. */
  token: string;
  kinds: KindInfo[];
  fields: QueryField[];
  /** These are the questions of all rubrics. */
  questions: Question[];
  signals: SignalInfo[];
  /** Text can be marked as hidden under these flags. */
  hiddenFlags: Choice[];
}
