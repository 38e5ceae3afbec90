// Describes the audit screen. Pointers in an `AuditView` are relative to the parsed output.
import type { TextRange } from './text.ts';

/** A raw text and the parsed output differ here. A side is absent where it has nothing. */
export interface Difference {
  pointer: string;
  raw?: string;
  parsed?: string;
}

export interface RawOutput {
  /** The record keeps this text under this key. */
  id: string;
  label: string;
  text: string;
  /** The JSON stands here. It may be all of the text, part of it, or absent. */
  json?: TextRange;
  isAllJson: boolean;
  differences: Difference[];
}

export interface ParsedItem {
  pointer: string;
  heading?: string;
  text: string;
  /** Holds lesser remarks on the item. */
  detail?: string;
  /** Another pane quotes these words. */
  marks?: TextRange[];
}

export interface ParsedField {
  pointer: string;
  label: string;
  style: 'prose' | 'speech' | 'token' | 'list' | 'turn';
  /** Says who speaks in a turn. */
  side?: 'model' | 'system' | 'other';
  /** They are absent when the parsed output lacks the field. */
  items?: ParsedItem[];
}

export interface FactGroup {
  label: string;
  items: string[];
}

export interface AuditView {
  raw: RawOutput[];
  /** The parsed output stands here in the record. */
  parsedPointer: string;
  fields: ParsedField[];
  /** It is absent when the prompt's record cannot be reached. */
  prompt?: string;
  context: FactGroup[];
}

export interface ProsePane {
  title: string;
  /** Its fields are the judged record's own, so evidence is marked in them. */
  isOwn?: boolean;
  /** They are absent when the pane's record cannot be reached. */
  fields?: ParsedField[];
}

/** Lays out a record that has no raw text for reading. */
export interface ProseView {
  own: ProsePane;
  /** Shows the record that it was made from. */
  source?: ProsePane;
  /** This line stands above the panes. */
  notice?: { tone: 'success' | 'warning' | 'danger'; text: string };
  context?: FactGroup[];
}
