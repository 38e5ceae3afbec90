// What is done with a conversation besides judging it: its pictures are read, and a pair is swapped.
import { type Conversation, partsOf } from '#shared/conversation.ts';
import { WinnowError } from '#shared/errors.ts';
import { parseAsWritten } from '#shared/json/exact.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { addressOfPicture, findPicture } from '../conversation/pictures.ts';
import { allTurnsOf } from '../conversation/sides.ts';
import { withSidesSwapped } from '../conversation/swap.ts';
import { withMasks } from '../conversation/turn-masks.ts';
import type { LoadedRecord } from '../records/load.ts';
import { loadLatest, surroundingsOf } from '../records/stored-links.ts';
import { parseStoredReview } from '../review/stored-review.ts';
import { inWorkspace } from './handler.ts';
import { writeRecord } from './write.ts';

/** Gives a record's conversation as it would be exported, with every digit and the reviewers' masks. */
export function conversationIn(loaded: LoadedRecord): Conversation | undefined {
  const { kind, text, value, ownId, storedReview } = loaded;
  const conversation = kind.conversation?.(parseAsWritten(text, value) as JsonObject);
  if (!conversation) return undefined;
  // The record's own id stands above it already.
  const otherKeys = conversation.otherKeys.filter(
    ({ key, json }) => key !== 'id' || json !== JSON.stringify(ownId),
  );
  return withMasks({ ...conversation, otherKeys }, parseStoredReview(storedReview).masks);
}

export const conversationHandlers = inWorkspace({
  readPicture({ store }, { key, source }) {
    const record = store.records.get(key);
    const conversation = conversationIn(loadLatest(store, record));
    const media = conversation ? partsOf(allTurnsOf(conversation), 'media') : [];
    if (!media.some((part) => part.source === source))
      throw new WinnowError('not-found', 'This record has no such picture.');
    const found = findPicture(source, surroundingsOf(store, record));
    return 'fault' in found ? found : { address: addressOfPicture(found) };
  },

  swapPair: (workspace, request, { author }) =>
    writeRecord(workspace, request, author, (before) => {
      if (!conversationIn(before)?.pair)
        throw new WinnowError('refused', 'Only a preference pair has sides to swap.');
      const text = withSidesSwapped(before.text);
      if (text === undefined)
        throw new WinnowError(
          'refused',
          "This row's shape has no room for each side in the other's place. Edit its source instead.",
        );
      return { text, action: 'edit', summary: 'Swapped the chosen and the rejected answer' };
    }),
});
