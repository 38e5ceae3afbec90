// Checks a correction that a person gives, and enters it.
import { type Conversation, partsOf, type Turn, textOf } from '#shared/conversation.ts';
import { correctableTurn, isSameText } from '#shared/corrections.ts';
import { WinnowError } from '#shared/errors.ts';
import type { Status } from '#shared/review.ts';
import { isBlank } from '#shared/text.ts';
import { isTooLarge } from '../files/record-text.ts';
import type { Stamp } from '../records/revisions.ts';
import type { ReviewContext } from './context.ts';
import { correctionEntries, takesCorrection } from './corrections.ts';

function refuse(message: string): never {
  throw new WinnowError('refused', message);
}

function whyNoCorrection({ kind }: ReviewContext, conversation: Conversation | undefined): string {
  if (kind.review?.vocabulary.interventions.some(({ id }) => id === 'prose_edit'))
    return `A ${kind.label.toLowerCase()} takes no correction, since its format has every edit declared. Edit its parsed output in its source, and declare the intervention "prose_edit". It is then never exported as the responder's own behaviour.`;
  if (conversation?.answers)
    return 'This record has several answers, and a correction is of one. Edit its source instead.';
  if (!conversation || kind.review?.view)
    return 'Only a record that is shown as a conversation can be corrected. Edit its source instead.';
  return 'This conversation has no answer to correct.';
}

function checkText(text: string, answer: Turn, { pair }: Conversation): void {
  // An answer that calls a tool needs no words.
  const mayBeEmpty = text === '' && partsOf([answer], 'call').length > 0;
  if (isBlank(text) && !mayBeEmpty)
    refuse("A correction cannot be empty. Withdraw it to return to the model's words.");
  if (!text.isWellFormed()) refuse('The correction has half a character, which loaders refuse.');
  if (isTooLarge(text)) refuse('The correction is larger than a record may be.');
  const [rejected, another] = pair?.rejected ?? [];
  const isAllText = rejected?.parts.every(({ type }) => type === 'text');
  if (rejected && isAllText && !another && isSameText(text.trim(), textOf(rejected).trim()))
    refuse('This is the text of the rejected answer. Swap the two sides instead.');
}

/** Gives the text that is to stand. The model's own words are no correction. */
function textToStand(context: ReviewContext, typed: string): string | undefined {
  const { kind, loaded } = context;
  const conversation = kind.conversation?.(loaded.value);
  const answer = conversation && correctableTurn(conversation);
  if (!answer || !takesCorrection(loaded)) refuse(whyNoCorrection(context, conversation));
  if (isSameText(typed, textOf(answer))) return undefined;
  checkText(typed, answer, conversation);
  return typed;
}

function describe(typed: string | null, text: string | undefined, isChange: boolean): string {
  if (isChange) return text === undefined ? 'Withdrew the correction' : 'Corrected the answer';
  if (text !== undefined) return 'The correction stays as it is';
  return typed === null
    ? 'There is no correction to withdraw'
    : "These are the model's own words, so nothing is corrected";
}

/** Null withdraws the correction. Gives the ids of the new entries, and says what was done. */
export function enterCorrection(
  context: ReviewContext,
  typed: string | null | undefined,
  stamp: Stamp,
): { ids: string[]; parts: string[] } {
  if (typed === undefined) return { ids: [], parts: [] };
  const { store, record } = context;
  const text = typed === null ? undefined : textToStand(context, typed);
  if (store.drafts.get(record.key, 'correction')?.text === typed)
    store.drafts.discard(record.key, 'correction');
  const ids = context.enter(correctionEntries(context, text), stamp);
  return { ids, parts: [describe(typed, text, ids.length > 0)] };
}

/** A verdict would be about the saved text, while the reviewer has another before them. */
export function checkNoUnsavedCorrection(context: ReviewContext, status: Status = 'draft'): void {
  if (status === 'draft') return;
  const draft = context.store.drafts.get(context.record.key, 'correction');
  if (draft && takesCorrection(context.loaded))
    refuse(
      'This record has a correction that is not saved. Save or discard it in the window first.',
    );
}
