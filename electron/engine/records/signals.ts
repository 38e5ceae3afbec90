// One record's signals, in the text that would be trained on.
import type { JsonObject } from '#shared/json/value.ts';
import type { SignalHit } from '#shared/signals.ts';
import { withCorrection } from '../conversation/corrected.ts';
import type { Kind } from '../kind.ts';
import { findSignals } from '../signals/index.ts';
import type { ReadText } from '../signals/signal.ts';
import { textsOfConversation } from '../signals/texts.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { correctionOf } from './correction.ts';
import { kindOf } from './kinds.ts';
import { latestValue, surroundingsOf } from './stored-links.ts';

export const hasSignals = ({ review, evidence }: Kind): boolean =>
  review?.exchange !== undefined && evidence !== undefined;

/** An answer that is one plain text is read as a turn is. The fields of a structured one are no sentences. */
function textsOfOther(store: Store, record: StoredRecord, value: JsonObject): ReadText[] {
  const { review, evidence } = kindOf(store, record);
  const texts = (evidence?.texts(value) ?? []).filter(({ original }) => original === undefined);
  const exchange =
    texts.length === 1 ? review?.exchange?.(value, surroundingsOf(store, record)) : undefined;
  const prompt = exchange?.prompt?.map(({ content }) => content) ?? [];
  return texts.map(({ pointer, text }) => {
    const role = text === exchange?.answer ? 'answer' : 'field';
    return { pointer, text, role, prompt, question: prompt.at(-1) ?? '' };
  });
}

export function signalsOf(store: Store, record: StoredRecord, read?: JsonObject): SignalHit[] {
  const kind = kindOf(store, record);
  if (!hasSignals(kind)) return [];
  const value = read ?? latestValue(store, record);
  const conversation = kind.conversation?.(value);
  const texts = conversation
    ? textsOfConversation(withCorrection(conversation, correctionOf(store, record)))
    : textsOfOther(store, record, value);
  const dismissed =
    record.revision > 1 ? store.revisions.header(record.key, record.revision).dismissed : '';
  return findSignals(texts, dismissed.split(' '));
}
