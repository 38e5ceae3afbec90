// Reads whether a turn is trained on, in the spellings of the trainers.
import type { KeyValue, Mask } from '#shared/conversation.ts';
import { yesOrNo } from './values.ts';

/**
 * A no under one of these masks a turn. OpenAI has `weight`, Axolotl `train` and `training`,
 * LLaMA-Factory `loss_weight`, verl `loss_mask`, and ms-swift `loss` and `loss_scale`.
 */
const TRAINS = [
  'weight',
  'train',
  'training',
  'trainable',
  'loss',
  'loss_weight',
  'loss_mask',
  'loss_scale',
];
/** This is torchtune's, and says the opposite. */
const MASKED = 'masked';
const LIKE_A_MASK = /(^|_)(mask(ed|s)?|train(ing|able)?|loss|weights?|label|ignored?)(_|$)/i;
/** Finds a key inside some JSON that holds a no. */
const INNER_NO = /"(\w+)":"?(?:false|0(?:\.0*)?)"?[,}]/gi;

export const isNamedLikeMask = (key: string): boolean =>
  LIKE_A_MASK.test(key.replace(/(?<=[a-z])(?=[A-Z])|[ -]/g, '_'));

/** Its own name suggests a mask, or that of a key inside it which holds a no. */
export function looksLikeMask({ key, json }: KeyValue): boolean {
  if (isNamedLikeMask(key)) return true;
  return (
    json.startsWith('{') && json.matchAll(INNER_NO).some(([, inner = '']) => TRAINS.includes(inner))
  );
}

/** Tells whether the key says that its turn is trained on. It gives nothing where it does not say. */
export function saysTrained({ key, json }: KeyValue): boolean | undefined {
  if (key !== MASKED && !TRAINS.includes(key)) return undefined;
  const said = yesOrNo(json.replaceAll('"', ''));
  return said === undefined ? undefined : said !== (key === MASKED);
}

/** Gives an assistant turn's mask, and the keys that are left. No format can mask a single part. */
export function readMask(
  ofTurn: KeyValue[],
  ofParts: KeyValue[],
): { mask: Mask; otherKeys: KeyValue[] } {
  const otherKeys = [
    ...ofTurn.filter((each) => saysTrained(each) === undefined),
    ...ofParts.filter((each) => saysTrained(each) !== true),
  ];
  if (ofTurn.some((each) => saysTrained(each) === false)) return { mask: 'masked', otherKeys };
  return { mask: otherKeys.some(looksLikeMask) ? 'unclear' : 'none', otherKeys };
}

/** No other turn is trained on, so a no says nothing, and OpenAI's default weight does not either. */
export function withoutIdleMasks(keys: KeyValue[]): KeyValue[] {
  return keys.filter((each) => {
    const isTrained = saysTrained(each);
    return isTrained === undefined || (isTrained && each.key !== 'weight');
  });
}
