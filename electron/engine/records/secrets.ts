// The keys, tokens and passwords in a record, which keep it out of exports until they are dismissed.
import type { Conversation } from '#shared/conversation.ts';
import { CORRECTION_POINTER } from '#shared/corrections.ts';
import type { Hit } from '#shared/evidence.ts';
import { stringsAt } from '#shared/json/pointer.ts';
import { stringsIn } from '#shared/json/value.ts';
import { withCorrection } from '../conversation/corrected.ts';
import { type Secret, secretsIn } from '../evidence/secrets.ts';
import { promptCache } from '../prompt-cache.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { correctionOf } from './correction.ts';
import { Examples } from './eligibility.ts';
import { promptHolderOf } from './evidence.ts';
import { loadLatest } from './stored-links.ts';

interface PlacedSecret extends Secret {
  /** It is empty for a text that is not one of the record's own strings. */
  pointer: string;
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

/** It remembers where refs lead, so it must not outlive a change. */
export class SecretFinder {
  readonly #store: Store;
  readonly #examples: Examples;
  readonly #inPrompts = promptCache((prompt) => secretsIn(prompt));

  constructor(store: Store) {
    this.#store = store;
    this.#examples = new Examples(store);
  }

  /** Gives each secret once. A match shows only the first few characters, since it is printed. */
  secretsOf(record: StoredRecord): Hit[] {
    const found = new Map<string, PlacedSecret>();
    for (const secret of this.#inAllTexts(record))
      if (!found.has(secret.id)) found.set(secret.id, secret);
    if (found.size === 0) return [];
    const dismissed = dismissedFor(this.#store, record);
    const away = correctedAway(this.#store, record);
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

  /** Searches every text of the record that some format would put into a row. */
  *#inAllTexts(record: StoredRecord): Generator<PlacedSecret> {
    const { value, text } = loadLatest(this.#store, record);
    const correction = { pointer: CORRECTION_POINTER, text: correctionOf(this.#store, record) };
    for (const { pointer, text = '' } of [correction, ...stringsAt(value, '')])
      for (const secret of secretsIn(text)) yield { ...secret, pointer };

    const { prompts, others } = this.#derivedTexts(record);
    const elsewhere = [
      ...secretsIn(text),
      ...prompts.flatMap((prompt) => this.#inPrompts.memo(prompt)),
      ...others.flatMap(secretsIn),
    ];
    for (const secret of elsewhere) yield { ...secret, pointer: '' };
  }

  /** Gives the texts that a row may take from other records, or put together from this one. */
  #derivedTexts(record: StoredRecord): { prompts: string[]; others: string[] } {
    const store = this.#store;
    const examples = this.#examples;
    const { kind, value } = loadLatest(store, record);
    const exchange = kind.review?.exchange?.(value, examples.surroundingsOf(record));
    const ofOrgans = (kind.organs ?? []).map((organ) =>
      examples.judge(record, organ, 'bad', 'rejected'),
    );
    const others = [
      examples.pathOf(record),
      exchange?.answer ?? '',
      exchange?.worseAnswer ?? '',
      ...stringsIn(examples.values.attachedTo(record.key)),
      ...store.rubricAnswers.resolved(record.key).flatMap((answer) => stringsIn(answer.value)),
      ...ofOrgans.flatMap((example) => ('excluded' in example ? [] : example.prompt)),
    ];
    return { prompts: (exchange?.prompt ?? []).map(({ content }) => content), others };
  }
}

export function secretsOf(store: Store, record: StoredRecord): Hit[] {
  return new SecretFinder(store).secretsOf(record);
}
