// The texts of a record in which a span can be marked. The engine and the window both list them here.
import type { AuditView, ParsedField, ProseView } from '../audit.ts';
import { answerAt, type Conversation, type Turn } from '../conversation.ts';

/** Says where a text stands. A conversation's texts go by their turn, so that its shape plays no part. */
export type TextPlace = {
  /** The first turn is 1, as on screen. */
  turn?: number;
  /** It is `chosen`, `rejected`, or the name of one of several answers. */
  side?: string;
  role?: string;
  /** It is `text`, `reasoning`, `call` or `result`. */
  part?: string;
  /** Outside a conversation, this is a JSON Pointer into the record, or `prompt` for a packet's. */
  field?: string;
  /** Counts the texts that the other keys name alike, from 1. */
  nth: number;
};

export const PLACE_KEYS = ['turn', 'side', 'role', 'part', 'field', 'nth'] as const;

export interface MarkableText {
  place: TextPlace;
  text: string;
  /** This is the part, the raw output or the item that holds it, by which the window finds it. */
  holder: object;
}

type Uncounted = Omit<MarkableText, 'place'> & { place: Omit<TextPlace, 'nth'> };

/** A record's screen is drawn from these. */
export interface RecordLayout {
  conversation?: Conversation;
  view?: AuditView;
  prose?: ProseView;
}

function inTurns(turns: Turn[], before = 0, side?: string): Uncounted[] {
  return turns.flatMap(({ parts, role = 'unknown' }, at) =>
    parts.flatMap((part) => {
      if (part.type === 'media' || part.type === 'unknown') return [];
      const place = { turn: before + at + 1, ...(side && { side }), role, part: part.type };
      return { place, text: part.type === 'call' ? part.arguments : part.text, holder: part };
    }),
  );
}

function inConversation({ turns, pair, answers = [] }: Conversation): Uncounted[] {
  const { chosenAt = turns.length, rejected = [] } = pair ?? {};
  return [
    ...inTurns(turns.slice(0, chosenAt)),
    ...inTurns(turns.slice(chosenAt), chosenAt, 'chosen'),
    ...inTurns(rejected, chosenAt, 'rejected'),
    ...answers.flatMap((answer) => inTurns(answer.turns, chosenAt, answer.name)),
  ];
}

function inFields(fields: ParsedField[] = [], base = ''): Uncounted[] {
  return fields
    .flatMap(({ items = [] }) => items)
    .map((item) => ({ place: { field: base + item.pointer }, text: item.text, holder: item }));
}

function inPanes(view: AuditView, conversation: Conversation | undefined): Uncounted[] {
  const prompt = conversation
    ? inTurns(conversation.turns.slice(0, answerAt(conversation.turns)))
    : [{ place: { field: 'prompt' }, text: view.prompt ?? '', holder: view }];
  return [
    ...prompt,
    ...view.raw.map((raw) => ({ place: { field: `/${raw.id}` }, text: raw.text, holder: raw })),
    ...inFields(view.fields, view.parsedPointer),
  ];
}

function textsOf({ conversation, view, prose }: RecordLayout): Uncounted[] {
  if (view) return inPanes(view, conversation);
  if (conversation) return inConversation(conversation);
  const source = prose?.source?.isOwn ? prose.source.fields : [];
  return [...inFields(source), ...inFields(prose?.own.fields)];
}

/** They are in the order in which they are read. */
export function markableTexts(layout: RecordLayout): MarkableText[] {
  const counts = new Map<string, number>();
  return textsOf(layout).map(({ place, ...rest }) => {
    const name = JSON.stringify(place);
    const nth = (counts.get(name) ?? 0) + 1;
    counts.set(name, nth);
    return { ...rest, place: { ...place, nth } };
  });
}

export const isSamePlace = (one: TextPlace, other: TextPlace): boolean =>
  PLACE_KEYS.every((key) => one[key] === other[key]);

export function describePlace({ turn, side, part, field, nth }: TextPlace): string {
  const what = nth > 1 ? `${part ?? 'text'} ${nth}` : part !== 'text' && part;
  return [field ?? `turn ${turn}`, side, what].filter(Boolean).join(', ');
}
