// Lays a turn out as a field, for the screens and commands that show plain text.
import type { ParsedField, ParsedItem } from '#shared/audit.ts';
import { type Part, type Turn, textOf } from '#shared/conversation.ts';
import { humanise } from '#shared/wording.ts';
import { isInline } from './pictures.ts';

function itemsOf(part: Part): ParsedItem[] {
  const { pointer } = part;
  if (part.type === 'text' || part.type === 'result') return [];
  if (part.type === 'call')
    return [{ pointer, heading: `Calls ${part.name}`, text: part.arguments }];
  if (part.type !== 'media') return [{ pointer, heading: humanise(part.type), text: part.text }];
  const text = isInline(part.source) ? 'Inline' : part.source;
  return [{ pointer, heading: humanise(part.medium), text }];
}

/** `text` is what the turn says aloud, which is always its first item. */
export function fieldSaying(turn: Turn, text: string): ParsedField {
  const { role, speaker, pointer, parts } = turn;
  return {
    pointer,
    label: humanise(role ?? speaker) || 'No role',
    style: 'turn',
    side: role === 'assistant' ? 'model' : role === 'system' ? 'system' : 'other',
    items: [{ pointer, text }, ...parts.flatMap(itemsOf)],
  };
}

export const turnField = (turn: Turn): ParsedField => fieldSaying(turn, textOf(turn));
