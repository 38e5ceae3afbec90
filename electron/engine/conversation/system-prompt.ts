// Reads a system prompt that stands under a key of its own, beside the turns.
import { type Turn, textOf } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { turnsFrom } from './turns.ts';
import { isFilled } from './values.ts';

const KEYS = ['system', 'system_prompt', 'systemInstruction', 'system_instruction'];

/** It gives no turn where `turns` have the same already. `pointer` is that of `holder`. */
export function readSystemPrompt(
  holder: JsonObject,
  turns: Turn[],
  pointer = '',
): { system: Turn[]; keys: string[] } {
  // OpenAI's Responses has `instructions` beside its `input`.
  for (const key of holder.input === undefined ? KEYS : [...KEYS, 'instructions']) {
    const held = holder[key];
    if (!isFilled(held)) continue;
    const system =
      isPlainObject(held) && held.parts
        ? turnsFrom('system', held.parts, `${pointer}/${key}/parts`)
        : turnsFrom('system', held, `${pointer}/${key}`);
    const text = system.map(textOf).join();
    if (text.trim() === '' && typeof held === 'string') continue;
    const isThere = turns.some((turn) => turn.role === 'system' && textOf(turn) === text);
    return { system: isThere ? [] : system, keys: [key] };
  }
  return { system: [], keys: [] };
}
