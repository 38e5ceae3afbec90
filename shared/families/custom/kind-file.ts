// Describes a user's own kind. `schemas/custom/kind-file.schema.json` says what each key means.
import type { Conversation } from '../../conversation.ts';
import { keysOf } from '../../json/pointer.ts';
import type { Json, JsonObject } from '../../json/value.ts';

export const KIND_FILE_SUFFIX = '.kind.json';

export type KindDefinition = {
  winnow_kind: 1 | 2;
  name: string;
  label: string;
  recognise: { has: string[]; equals?: Record<string, Json> };
  id?: string;
  prompt?: string | string[];
  raw_output?: string;
  parsed_output?: string;
  answers?: string[];
  conversation?: string;
  hidden?: string[];
  columns?: { label: string; pointer: string }[];
  checklist?: { id: string; label: string; help?: string }[];
  schema?: JsonObject;
};

export const promptPointersOf = ({ prompt = [] }: KindDefinition): string[] => [prompt].flat();

/** Gives the places of what the model wrote. A parsed output stands in where there is no raw one. */
export function answerPointersOf(definition: KindDefinition): string[] {
  const { answers, raw_output: raw, parsed_output: parsed } = definition;
  return answers ?? [raw ?? parsed ?? []].flat();
}

/** Names a place as a table would head its column, with a dot before each nested key. */
export const columnNameOf = (pointer: string): string => keysOf(pointer).join('.');

export type Mark = 'prompt' | 'answer' | 'conversation' | 'id' | 'hidden' | 'parsed';
/** Holds the pointers of the columns that have each mark. */
export type Marks = Record<Mark, string[]>;

export interface SampleColumn {
  pointer: string;
  /** Every record of the sample has it. */
  isInAll: boolean;
  /** These are the beginnings of its values in the first rows. */
  cells: string[];
}

/** A draft is what a sample of the data suggests. */
export interface KindDraft {
  /** It names no place yet. `withMarks` puts the marks into it. */
  definition: KindDefinition;
  marks: Marks;
  /** This is the root-relative path of the sample's file. */
  path: string;
  /** Counts the records that were read. */
  sampled: number;
  columns: SampleColumn[];
  /** The file is a table, whose first row may be a header or data. */
  isTable: boolean;
  /** The names of its columns look like a row of data. */
  mayLackHeader: boolean;
}

/** A trial shows what a definition would make of the sample. */
export interface KindTrial {
  /** These say why it cannot be used. */
  faults: string[];
  recognised: number;
  withErrors: number;
  /** Holds the first few errors in the sample's records. */
  errors: string[];
  /** These are the first rows, as the audit screen would show them. */
  previews: Conversation[];
}
