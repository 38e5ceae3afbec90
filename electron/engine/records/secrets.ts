// The keys, tokens and passwords in a record, which keep it out of exports until they are dismissed.
import type { Conversation } from '#shared/conversation.ts';
import { CORRECTION_POINTER } from '#shared/corrections.ts';
import type { Hit } from '#shared/evidence.ts';
import { stringsAt } from '#shared/json/pointer.ts';
import { stringsIn } from '#shared/json/value.ts';
import { withCorrection } from '../conversation/corrected.ts';
import { type Secret, secretsIn } from '../evidence/secrets.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { correctionOf } from './correction.ts';
import { Examples } from './eligibility.ts';
import { promptHolderOf } from './evidence.ts';
import { loadLatest, surroundingsOf } from './stored-links.ts';

interface PlacedText {
  /** It is empty for a text that is not one of the record's own strings. */
  pointer: string;
  text: string;
}

/** Gives every text of the record that some format would put into a row. */
function* textsOf(store: Store, record: StoredRecord): Generator<PlacedText> {
  const { kind, value, text } = loadLatest(store, record);
  yield { pointer: CORRECTION_POINTER, text: correctionOf(store, record) ?? '' };
  yield* stringsAt(value, '');
  const exchange = kind.review?.exchange?.(value, surroundingsOf(store, record));
  const examples = new Examples(store);
  const ofOrgans = (kind.organs ?? []).map((organ) =>
    examples.judge(record, organ, 'bad', 'rejected'),
  );
  const derived = [
    text,
    store.sources.file(record.fileId).path,
    ...(exchange?.prompt ?? []).map(({ content }) => content),
    exchange?.answer,
    exchange?.worseAnswer,
    ...stringsIn(examples.values.attachedTo(record.key)),
    ...ofOrgans.flatMap((example) => ('excluded' in example ? [] : example.prompt)),
  ];
  for (const each of derived) if (each) yield { pointer: '', text: each };
}

/** Gives the ids of the matches that are dismissed on the record, or on the record of its prompt. */
export function dismissedFor(store: Store, record: StoredRecord): Set<string> {
  const holders = [record, promptHolderOf(store, record)].flatMap((each) => each ?? []);
  return new Set(
    holders.flatMap(({ key, revision }) =>
      store.revisions.header(key, revision).dismissed.split(' '),
    ),
  );
}

/** Gives the ids of the secrets that the model wrote, and that the corrected conversation lacks. */
function correctedAway(store: Store, record: StoredRecord): Set<string> {
  const correction = correctionOf(store, record);
  const { kind, value } = loadLatest(store, record);
  const written = correction === undefined ? undefined : kind.conversation?.(value);
  if (!written) return new Set();
  const idsIn = (conversation: Conversation): Set<string> =>
    new Set(
      stringsIn(JSON.parse(JSON.stringify(conversation)))
        .flatMap(secretsIn)
        .map(({ id }) => id),
    );
  return idsIn(written).difference(idsIn(withCorrection(written, correction)));
}

/** Gives each secret once. A match shows only the first few characters, since it is printed. */
export function secretsOf(store: Store, record: StoredRecord): Hit[] {
  const found = new Map<string, Secret & { pointer: string }>();
  for (const { pointer, text } of textsOf(store, record))
    for (const secret of secretsIn(text))
      if (!found.has(secret.id)) found.set(secret.id, { ...secret, pointer });
  if (found.size === 0) return [];
  const dismissed = dismissedFor(store, record);
  const away = correctedAway(store, record);
  return [...found.values()].map(({ id, label, shown, range, pointer }) => ({
    id,
    flag: 'secret',
    detector: 'secret',
    pointer,
    range,
    text: shown,
    reason: `It looks like ${label}.`,
    weight: 0,
    state: dismissed.has(id) ? 'dismissed' : 'open',
    isCorrectedAway: away.has(id) || undefined,
  }));
}
