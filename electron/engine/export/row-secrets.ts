// Keeps out a row that would hold a secret which nobody has dismissed.

import { type Conversation, partsOf } from '#shared/conversation.ts';
import { stringsIn } from '#shared/json/value.ts';
import { listOf } from '#shared/wording.ts';
import { isWebAddress } from '../conversation/pictures.ts';
import { allTurnsOf, sidesOf, textsIn, textsInJson } from '../conversation/sides.ts';
import { type Secret, secretsIn } from '../evidence/secrets.ts';
import { promptCache } from '../prompt-cache.ts';
import type { Examples } from '../records/eligibility.ts';
import { dismissedFor } from '../records/secrets.ts';
import { loadLatest } from '../records/stored-links.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { TrainingExample } from '../training-format.ts';
import { answerValues } from './answer-columns.ts';
import { type ExclusionReason, reasonFor } from './reasons.ts';
import type { Plan } from './recipe.ts';
import { keptValuesOf } from './row.ts';

export class RowSecrets {
  readonly #store: Store;
  readonly #plan: Plan;
  readonly #examples: Examples;
  readonly #inPrompts = promptCache((prompt) => secretsIn(prompt));

  constructor(store: Store, plan: Plan, examples: Examples) {
    this.#store = store;
    this.#plan = plan;
    this.#examples = examples;
  }

  /** The detail names each sort of secret and the id of its match, and nothing of its text. */
  exclusionOf(record: StoredRecord, example: TrainingExample): ExclusionReason | undefined {
    const found = [
      ...this.#inBody(record, example),
      ...[record.id, ...Object.values(example.metadata)].flatMap(secretsIn),
    ];
    if (found.length === 0) return undefined;
    const dismissed = dismissedFor(this.#store, record);
    const open = found
      .filter(({ id }) => !dismissed.has(id))
      .map(({ id, label }) => `${label} [${id}]`);
    return open.length > 0 ? reasonFor('secret', listOf([...new Set(open)])) : undefined;
  }

  #inBody(record: StoredRecord, example: TrainingExample): Secret[] {
    const { prompt, completion, rejected = '', conversation, particulars } = example;
    const kept = [
      keptValuesOf(this.#examples, record, this.#plan),
      answerValues(this.#store, record.key, this.#plan.questions),
    ].flatMap((values) => stringsIn(values));
    if (this.#plan.format.holdsSource) {
      const text = this.#examples.textOf(record);
      // A Unicode escape hides a secret from the pattern, and not from whoever reads the row.
      const decoded = text.includes('\\u') ? stringsIn(loadLatest(this.#store, record).value) : [];
      return [text, this.#examples.pathOf(record), ...decoded, ...kept].flatMap(secretsIn);
    }
    const rest = conversation && particulars ? textsBesideWords(conversation) : [];
    const inPrompt =
      example.messages?.flatMap(({ content }) => secretsIn(content)) ??
      this.#inPrompts.memo(prompt);
    return [...inPrompt, ...[completion, rejected, ...rest, ...kept].flatMap(secretsIn)];
  }
}

/** Gives what a row may carry besides the words of its prompt and its answer. */
function textsBesideWords(conversation: Conversation): string[] {
  const turns = allTurnsOf(conversation);
  const keys = [...conversation.given, ...turns.flatMap(({ otherKeys }) => otherKeys)];
  return [
    ...sidesOf(conversation)
      .after.flatMap(({ parts }) => parts.flatMap(textsIn))
      .map(({ text }) => text),
    ...keys.flatMap(({ json }) => textsInJson(json, '')).map(({ text }) => text),
    ...turns.flatMap(({ name }) => name ?? []),
    ...partsOf(turns, 'media')
      .map(({ source }) => source)
      .filter(isWebAddress),
  ];
}
