// A shape is one way in which data sets lay out a conversation in a row.
import type { Conversation } from '#shared/conversation.ts';
import type { JsonObject } from '#shared/json/value.ts';

export interface ReadRow extends Pick<Conversation, 'turns' | 'pair'> {
  /** It is there when it does not stand under the row's own keys. */
  given?: Conversation['given'];
  /** These lie inside a key that was read, and were not read themselves. */
  otherKeys?: Conversation['otherKeys'];
  /** These keys of the row were read. */
  keys: string[];
  /** A finding about the whole conversation, or about a pair's chosen side, is shown here. */
  pointer: string;
  /** Exchanging the value here with that at `pointer` swaps the sides of a pair. */
  rejectedPointer?: string;
}

export interface Shape {
  /** These keys are suggested when an unknown row has a misspelling of one. */
  tellingKeys: string[];
  /** Its rows have a better and a worse answer. */
  isPair?: boolean;
  recognises(row: JsonObject): boolean;
  read(row: JsonObject): ReadRow;
}
