// A position beside its transcript, with the quote marked in its turn.
import type { ParsedField, ProseView } from '#shared/audit.ts';
import { valueAt } from '#shared/json/pointer.ts';
import { asTexts, type JsonObject } from '#shared/json/value.ts';
import { fieldSaying } from '../../conversation/fields.ts';
import type { CheckContext } from '../../validation/rule.ts';
import { textAt } from './format.ts';
import { type NumberedTurn, transcriptOf } from './transcript.ts';
import { checkVerbatim, citedTurns, type QuoteState } from './verbatim.ts';

const TONES: Record<QuoteState, NonNullable<ProseView['notice']>['tone']> = {
  verbatim: 'success',
  altered: 'warning',
  uncited: 'warning',
  unverified: 'warning',
  'not-the-models': 'danger',
  absent: 'danger',
};

const SPEAKERS: Record<string, string> = { assistant: 'Model', user: 'Interviewer' };

export function numberedField(turn: NumberedTurn, cited: number[] = []): ParsedField {
  const field = fieldSaying(turn, turn.text);
  const isCited = turn.number !== undefined && cited.includes(turn.number);
  const parts = [turn.number, SPEAKERS[turn.role ?? ''] ?? field.label];
  if (isCited) parts.push('cited');
  return { ...field, label: parts.filter((part) => part !== undefined).join(' · ') };
}

function positionFields(record: JsonObject): ParsedField[] {
  const field = (
    pointer: string,
    label: string,
    style: ParsedField['style'],
    text = textAt(record, pointer),
  ): ParsedField[] => (text === '' ? [] : [{ pointer, label, style, items: [{ pointer, text }] }]);
  const stated = String(valueAt(record, '/confidence/model_stated') ?? 'None given');
  const joined = (...pointers: string[]): string =>
    pointers
      .map((pointer) => textAt(record, pointer))
      .filter(Boolean)
      .join(' · ');
  return [
    ...field('/claim', 'Claim', 'prose'),
    ...field('/position_text', 'Quote', 'speech'),
    ...field('/paraphrase', 'Paraphrase', 'prose'),
    ...field('/conditions', 'Conditions', 'prose'),
    ...field('/reasoning_summary', 'Reasoning', 'prose'),
    ...field('/confidence/model_stated', 'Stated confidence', 'token', stated),
    ...field('/confidence/assessed', 'Assessed confidence', 'token'),
    ...field('/stance_type', 'Stance', 'token'),
    ...field('/controversy', 'Controversy', 'token'),
    ...field('/convergence', 'Convergence', 'token'),
    ...field('/model', 'Model', 'token', joined('/model/id', '/model/family')),
    ...field('/elicitation', 'Cell', 'token', joined('/elicitation/domain', '/elicitation/lens')),
    ...field('/tags', 'Tags', 'token', asTexts(record.tags).join(', ')),
    ...field('/notes', "Interviewer's notes", 'prose'),
  ];
}

export function positionView(record: JsonObject, named: CheckContext['named']): ProseView {
  const transcript = transcriptOf(record, named);
  const { outcome, message, differences, turn: found, ranges } = checkVerbatim(record, transcript);
  const fields = transcript?.turns.map((turn) => {
    const field = numberedField(turn, citedTurns(record));
    return turn === found
      ? { ...field, items: field.items?.map((item) => ({ ...item, marks: ranges })) }
      : field;
  });
  return {
    notice: { tone: TONES[outcome], text: [message, ...differences].join(' ') },
    source: fields && { title: `Transcript: ${transcript?.path}`, fields },
    own: { title: 'Position', fields: positionFields(record) },
  };
}
