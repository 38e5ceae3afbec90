import type { Conversation, Message } from '#shared/conversation.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { Choice } from '#shared/kinds.ts';
import type { OrganOption, Reason } from '#shared/training.ts';
import type { Content } from './content.ts';
import type { CheckContext, Surroundings } from './validation/rule.ts';

export interface StoredNeighbour {
  id: string;
  kind: string;
  status: string;
  value: JsonObject;
  errors: number;
  evidence: number;
  conflicted: 0 | 1;
  /** It is in conflict or in dispute, has changed since its verdict, or has an undecided match. */
  isUnsettled: boolean;
}

export interface Neighbours {
  /** Gives the one record that a ref leads to. */
  linked(ref: string): StoredNeighbour | undefined;
  /** Gives the records that refer under a role to this one, or else to the file at `ref`. `kinds` narrows them. */
  referrers(role: string, which?: { ref?: string; kinds?: string[] }): StoredNeighbour[];
  isThisRecord(ref: string): boolean;
  named: CheckContext['named'];
  surroundings: Surroundings;
}

/** A record teaches as a good answer, as a bad one, as its repair against its raw text, or as the pair that it is. */
export type Use = 'good' | 'bad' | 'repair' | 'pair';

/** A row's `completion_form` says whether its answer is the model's own, or a reviewer's. */
export const VERBATIM = 'verbatim';
export const CORRECTED = 'corrected';

export interface TrainingExample {
  prompt: string;
  /** A conversation's prompt has these. `prompt` is all of them in one text. */
  messages?: Message[];
  completion: string;
  /** Holds the raw text that a repair replaced, or the worse answer of a record that `isPair`. */
  rejected?: string;
  isPair?: boolean;
  /** Where its answer is a reviewer's correction, this is the example in the model's own words. */
  original?: TrainingExample;
  /** A record that carries its own prompt has this. Its row is made from it, and not from the texts above. */
  conversation?: Conversation;
  /** It differs between conversations whose texts are the same, and whose masks or names, say, are not. */
  particulars?: string;
  /** It differs between prompts whose words are the same, and whose names or settings are not. */
  promptParticulars?: string;
  /** Gives the answer's own words, by which near-duplicates are found. */
  prose(): string;
  scene(): string | undefined;
  promptId: string;
  promptHasEvidence: boolean;
  /** It is empty for an organ without lanes. */
  lane: string;
  /** They are counted on the dataset card, and never put in a row. */
  labels: string[];
  /** These say why it is a draft. A gold example has none. */
  shortfalls: Reason[];
  /** These say what could not be checked. They do not keep it out. */
  caveats: string[];
  metadata: Record<string, string>;
}

/** Turns a record without errors, whose status suits the use, into an example for one organ. */
export interface TrainingFormat extends Choice {
  lanes: readonly string[];
  /** The window offers these of the options that not every kind has a use for. */
  options?: OrganOption[];
  metadataKeys: string[];
  /** Names the one export format that suits it. */
  onlyFormat?: string;
  /** Its records are pairs already. */
  isPair?: boolean;
  /** Its examples need the record's text, and a value with each number as it is written. */
  readsText?: boolean;
  /** Gives the status that counts for training, where that is not the one that lists show. */
  status?(value: JsonObject): string;
  /** Gives a text that only the same prompt gives, if the record carries its own prompt. */
  prompt?(value: JsonObject): string;
  /** These give the completion, and its own words alone. They are asked of records with errors too. */
  answer(value: JsonObject): string;
  prose(value: JsonObject): string;
  example(
    content: Content,
    neighbours: Neighbours,
    use: Use,
  ): TrainingExample | { excluded: Reason };
}
