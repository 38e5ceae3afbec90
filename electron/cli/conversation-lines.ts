// Prints a conversation whole, with the numbers by which its turns are masked.
import {
  type Conversation,
  describeCutOff,
  GIVEN_LABELS,
  type KeyValue,
  type Part,
  type Turn,
} from '#shared/conversation.ts';
import { humanise, shorten } from '#shared/wording.ts';
import { section } from './output.ts';

const MASKS = { none: '', masked: 'masked', unclear: 'mask not understood' };
const INLINE_SHOWN = 40;

const keyLine = ({ key, json }: KeyValue): string => `${key}: ${json}`;
const indented = (line: string): string => `  ${line.replaceAll('\n', '\n    ')}`;

function partLine(part: Part): string {
  if (part.type === 'text' || part.type === 'result') return part.text;
  if (part.type === 'call') return `Calls ${part.name} ${part.arguments}`;
  if (part.type !== 'media') return `${humanise(part.type)}: ${part.text}`;
  const { medium, source } = part;
  return `${humanise(medium)}: ${source.startsWith('data:') ? shorten(source, INLINE_SHOWN) : source}`;
}

function turnLines(turns: Turn[], firstNumber: number): string[] {
  return turns.flatMap(({ role, speaker, name, mask, parts, otherKeys }, index) => {
    const who = humanise(speaker === 'developer' ? speaker : (role ?? speaker));
    const heading = [`${firstNumber + index} ${who}`, name, MASKS[mask]]
      .filter(Boolean)
      .join(' · ');
    return [heading, ...[...parts.map(partLine), ...otherKeys.map(keyLine)].map(indented)];
  });
}

export function conversationLines({
  given,
  turns,
  pair,
  answers,
  label,
  cutOff,
  otherKeys,
}: Conversation): string[] {
  const chosenAt = pair?.chosenAt ?? turns.length;
  return [
    ...given.flatMap(({ key, json }) => section(GIVEN_LABELS[key], [json])),
    ...section(pair || answers ? 'Prompt' : 'Conversation', turnLines(turns.slice(0, chosenAt), 1)),
    ...(answers ?? []).flatMap((each) =>
      section(`Answer: ${each.name}`, turnLines(each.turns, turns.length + 1)),
    ),
    ...section('Chosen', turnLines(turns.slice(chosenAt), chosenAt + 1)),
    ...section('Rejected', turnLines(pair?.rejected ?? [], chosenAt + 1)),
    ...section('Cut off', cutOff ? [describeCutOff(cutOff)] : []),
    ...section('Label', label ? [`${keyLine(label)} (${label.meaning})`] : []),
    ...section('Other keys', otherKeys.map(keyLine)),
  ];
}
