// Reads what a row itself says of its answer: a label, or a mask over all of it.
import { answerAt, type RowLabel, type Turn, textOf } from '#shared/conversation.ts';
import { asList, type Json, type JsonObject } from '#shared/json/value.ts';
import { isNamedLikeMask, saysTrained } from './masks.ts';
import { asWritten, isFilled, keyValue, yesOrNo } from './values.ts';

/** TRL, Axolotl and ms-swift have `label`, and LLaMA-Factory has `kto_tag`. */
const LABEL_KEYS = ['label', 'kto_tag', 'desirable'];
const WORDS = new Map([
  ['desirable', true],
  ['undesirable', false],
]);
const MASK_KEYS = ['loss_mask', 'loss_weight', 'trainable'];

const isLabelKey = (key: string): boolean => LABEL_KEYS.includes(key.toLowerCase());

const bare = (text: string): string => text.trim().toLowerCase().replace(/[.!]$/, '');

function meaningOf(value: Json | undefined, answer: string): RowLabel['meaning'] | undefined {
  const word = bare(asWritten(value));
  const isGood = yesOrNo(value) ?? WORDS.get(word);
  if (isGood) return 'good';
  if (word !== bare(answer)) return isGood === false ? 'bad' : 'unclear';
  // A label that is the answer itself names a class. Only a no may be a judgement all the same.
  return isGood === false ? 'unclear' : undefined;
}

/** Of several labels, the least favourable counts. */
export function readLabel(row: JsonObject, turns: Turn[]): RowLabel | undefined {
  const labels = Object.keys(row)
    .filter((key) => isLabelKey(key) && isFilled(row[key]))
    .flatMap((key) => {
      const answer = turns[answerAt(turns)];
      const meaning = meaningOf(row[key], answer ? textOf(answer) : '');
      return meaning ? { ...keyValue(row, key), meaning } : [];
    });
  const having = (meaning: string) => labels.find((label) => label.meaning === meaning);
  return having('bad') ?? having('unclear') ?? labels[0];
}

/** Other names, such as `weight` and `loss`, are mostly ordinary columns, until they hold a no. */
function mayBeMask(key: string, value: Json | undefined): boolean {
  if (!isNamedLikeMask(key) || /label|ignore|masked/i.test(key)) return false;
  return [value, ...asList(value)].some((each) => yesOrNo(each) === false);
}

/** A no for the whole row masks each answer. Anything but a yes, such as a list, is not understood. */
export function withRowMask(row: JsonObject, turns: Turn[]): Turn[] {
  const said = Object.keys(row).flatMap((key) => {
    if (!MASK_KEYS.includes(key)) return mayBeMask(key, row[key]) ? [undefined] : [];
    return isFilled(row[key]) ? [saysTrained(keyValue(row, key))] : [];
  });
  if (said.every((isTrained) => isTrained)) return turns;
  const mask = said.includes(false) ? 'masked' : 'unclear';
  return turns.map((turn) =>
    turn.role === 'assistant' && turn.mask !== 'masked' ? { ...turn, mask } : turn,
  );
}
