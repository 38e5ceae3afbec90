// The masks that reviewers set on turns. A verdict is about the turns as they were masked then.

import type { Turn } from '#shared/conversation.ts';
import { WinnowError } from '#shared/errors.ts';
import { canonicalJson } from '#shared/json/exact.ts';
import type { Masks, ReviewChange } from '#shared/review.ts';
import { mediaNamer } from '../conversation/pictures.ts';
import { maskNamesOf } from '../conversation/turn-masks.ts';
import { messagesOf } from '../conversation/words.ts';
import { surroundingsOf } from '../records/stored-links.ts';
import { digestOf, pairsOfTurns } from './binding.ts';
import type { ReviewContext } from './context.ts';
import { latestBy, type NewEntry, ofType, type StoredEntry } from './entry.ts';

export function masksIn(entries: StoredEntry[]): Masks | undefined {
  const standing = latestBy(ofType(entries, 'mask'), ({ turn }) => turn)
    .flatMap(({ turn, isMasked }): [string, boolean][] =>
      isMasked === null ? [] : [[turn, isMasked]],
    )
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return standing.length > 0 ? Object.fromEntries(standing) : undefined;
}

export const digestOfMasks = (masks: Masks | undefined): string | undefined =>
  masks && digestOf(canonicalJson(masks));

/** Makes each verdict that was given under other masks one on another version, as an edit would. */
export function underPresentMasks(entries: StoredEntry[]): StoredEntry[] {
  const present = digestOfMasks(masksIn(entries));
  return entries.map((entry) =>
    entry.type === 'verdict' && entry.masks !== present
      ? { ...entry, judged: `${entry.judged} ${entry.masks ?? 'unmasked'}` }
      : entry,
  );
}

/** Gives the entries that turn the masks of `before` into those of `after`. */
export function masksBetween(before: Masks = {}, after: Masks = {}): NewEntry<'mask'>[] {
  return Object.keys({ ...before, ...after })
    .filter((turn) => before[turn] !== after[turn])
    .map((turn) => ({ type: 'mask', turn, isMasked: after[turn] ?? null }));
}

export function maskEntries(
  { store, record, loaded, resolution }: ReviewContext,
  { turn, isMasked }: NonNullable<ReviewChange['mask']>,
): NewEntry<'mask'>[] {
  const { turns = [], given = [] } = loaded.kind.conversation?.(loaded.value) ?? {};
  const name = maskNamesOf(turns)[turn];
  if (name === undefined)
    throw new WinnowError(
      'refused',
      `Only an assistant turn of a conversation can be masked, and turn ${turn + 1} is none.`,
    );
  const { [name]: _, ...others } = resolution.masks ?? {};
  const isAsInRow = turns[turn]?.mask === (isMasked ? 'masked' : 'none');
  const upToTurn = turns.slice(0, turn + 1).map((each): Turn => ({ ...each, mask: 'none' }));
  const nameMedia = mediaNamer(surroundingsOf(store, record));
  const pair = pairsOfTurns(messagesOf({ given, turns: upToTurn }, nameMedia)).at(-1);
  const masks = isAsInRow ? others : { ...others, [name]: isMasked };
  return masksBetween(resolution.masks, masks).map((entry) => ({ ...entry, pair }));
}
