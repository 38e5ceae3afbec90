// A record that carries its own prompt, as a training example.
import { type Conversation, partsOf, textOf } from '#shared/conversation.ts';
import { canonicalJson } from '#shared/json/exact.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { Choice } from '#shared/kinds.ts';
import type { Review } from '#shared/review.ts';
import { withCorrection } from '../../conversation/corrected.ts';
import { mediaNamer } from '../../conversation/pictures.ts';
import { isPlain, sidesOf } from '../../conversation/sides.ts';
import { withMasks } from '../../conversation/turn-masks.ts';
import {
  canonicalText,
  flattened,
  messagesOf,
  type NameMedia,
  wordsOf,
} from '../../conversation/words.ts';
import { ACCEPTED_AS_DRAFT } from '../../review/records-only.ts';
import { parseStoredReview } from '../../review/stored-review.ts';
import {
  CORRECTED,
  type TrainingExample,
  type TrainingFormat,
  VERBATIM,
} from '../../training-format.ts';
import { judgedIn } from './exchange.ts';

type ReadConversation = (value: JsonObject, text?: string) => Conversation;
type Texts =
  'prompt' | 'messages' | 'completion' | 'rejected' | 'particulars' | 'promptParticulars';

const bySource: NameMedia = (source) => source;

/** An answer that only calls tools has no words of its own but those calls. */
export function proseOf(conversation: Conversation): string {
  const { answer } = sidesOf(conversation);
  const calls = partsOf(answer, 'call').map((call) => `Calls ${call.name} ${call.arguments}`);
  return answer.map(textOf).join('\n') || calls.join('\n');
}

function textsOf(conversation: Conversation, nameMedia: NameMedia): Pick<TrainingExample, Texts> {
  const { given, pair } = conversation;
  const { prompt, answer, rejected } = sidesOf(conversation);
  const messages = messagesOf({ given, turns: prompt }, nameMedia);
  const names = prompt.flatMap(({ name }, index) => (name ? `${index} ${name}` : []));
  const settings = given.filter(({ key }) => key !== 'tools' && key !== 'documents');
  return {
    promptParticulars: [...names, ...settings.map(({ json }) => canonicalText(json))].join('\n'),
    prompt: flattened(messages),
    messages,
    completion: wordsOf(answer, nameMedia),
    rejected: pair && wordsOf(rejected, nameMedia),
    particulars: isPlain(conversation) ? '' : canonicalJson(judgedIn(conversation, nameMedia)),
  };
}

function factsOf(
  { status, flags, labels }: Review,
  form: string,
): Omit<TrainingExample, Texts | 'prose'> {
  return {
    scene: () => undefined,
    promptId: '',
    promptHasEvidence: false,
    lane: '',
    labels: [...new Set([...flags, ...labels])],
    shortfalls: status === 'accepted_as_draft' ? [ACCEPTED_AS_DRAFT] : [],
    caveats: [],
    metadata: { status, completion_form: form },
  };
}

export function answerTraining(
  choice: Choice,
  conversationOf: ReadConversation,
  { isPair = false } = {},
): TrainingFormat {
  return {
    ...choice,
    lanes: [],
    options: ['corrections'],
    metadataKeys: ['status', 'completion_form'],
    isPair,
    readsText: true,
    prompt(value) {
      const conversation = conversationOf(value);
      // Several answers are no single alternative to another record's.
      if (conversation.answers) return '';
      const turns = sidesOf(conversation).prompt;
      return flattened(messagesOf({ given: conversation.given, turns }, bySource));
    },
    answer: (value) => wordsOf(sidesOf(conversationOf(value)).answer, bySource),
    prose: (value) => proseOf(conversationOf(value)),
    example({ value, text, storedReview }, neighbours, use) {
      if (use === 'repair')
        return { excluded: { code: 'no-repair', text: 'it has no declared repair' } };
      // That a pair is rejected says nothing of which answer is the bad one.
      if (use === 'bad' && isPair)
        return { excluded: { code: 'rejected', text: 'it is rejected' } };
      const review = parseStoredReview(storedReview);
      const nameMedia = mediaNamer(neighbours.surroundings);
      const exampleIn = (conversation: Conversation, form: string): TrainingExample => {
        const { rejected, ...texts } = textsOf(conversation, nameMedia);
        return {
          ...texts,
          ...(use === 'pair' && isPair && { rejected, isPair }),
          ...factsOf(review, form),
          conversation,
          prose: () => proseOf(conversation),
        };
      };
      const written = withMasks(conversationOf(value, text), review.masks);
      // A row of an earlier export, imported again, is still not what a model wrote.
      const original = exampleIn(
        written,
        value.completion_form === CORRECTED ? CORRECTED : VERBATIM,
      );
      // A bad example is what the model wrote, since a correction was meant to be better.
      if (!review.correction || use === 'bad') return original;
      return { ...exampleIn(withCorrection(written, review.correction.text), CORRECTED), original };
    },
  };
}
