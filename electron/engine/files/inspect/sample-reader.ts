// Gathers one sample from its pieces. Its events can be far larger than its conversation, so they are
// looked at one by one, and only for the tools that the model was given.
import { parseAsWritten } from '#shared/json/exact.ts';
import { asList, asText, type Json, type JsonObject } from '#shared/json/value.ts';
import type { TextPosition } from '#shared/text.ts';
import { MAX_RECORD_BYTES, MAX_SAMPLE_LENGTH } from '../../limits.ts';
import { type FilePart, tooLargeAt } from '../record-text.ts';
import { type Path, type Piece, skimPiece } from './json-pieces.ts';
import { asObject } from './messages.ts';
import { firstChoice, SAMPLE_KEYS, sampleRow } from './sample-row.ts';

const ATTACHMENT = /^(?:attachment|tc):\/\/(.+)$/;
const MODEL_EVENT = /"event"\s*:\s*"model"/;

/** `path` counts from the sample. */
export const isOpenedInSample = ([key, deeper]: Path): boolean =>
  key === undefined || (deeper === undefined && (key === 'events' || key === 'attachments'));

export class SampleReader {
  /** These two hold JSON text. */
  readonly #members = new Map<string, string>();
  readonly #attachments = new Map<string, string>();
  #messageIds: Set<Json | undefined> | undefined;
  #modelEvent: string | undefined;
  #heldLength = 0;

  /** `path` counts from the sample. */
  add(piece: Piece, [key = '', inner]: Path): void {
    if (piece.type === 'too-large' && (SAMPLE_KEYS.has(key) || key === 'attachments'))
      this.#heldLength = Infinity;
    if (piece.type !== 'value' || this.#heldLength > MAX_SAMPLE_LENGTH) return;
    if (key === 'events') this.#addEvent(piece.text);
    else if (SAMPLE_KEYS.has(key)) this.#hold(this.#members, key, piece.text);
    else if (key === 'attachments' && inner) this.#hold(this.#attachments, inner, piece.text);
  }

  #hold(texts: Map<string, string>, key: string, text: string): void {
    texts.set(key, text);
    this.#heldLength += key.length + text.length;
  }

  /**
   * Graders and other agents call models too, so the last call whose answer is in the conversation
   * counts. Early logs give messages no ids, and there the first call has to do.
   */
  #addEvent(text: string): void {
    const event = asObject(MODEL_EVENT.test(text) ? skimPiece(text) : undefined);
    if (event.event !== 'model') return;
    this.#messageIds ??= new Set(
      asList(skimPiece(this.#members.get('messages') ?? '')).map((each) => asObject(each).id),
    );
    const { id } = asObject(firstChoice(event.output).message);
    if (!this.#modelEvent || (id && this.#messageIds.has(id))) this.#modelEvent = text;
  }

  /** Inspect keeps each picture and long text once, and refers to it wherever it stands. */
  #rowText(run: JsonObject): string | undefined {
    const members = [...this.#members].map(([key, text]) => [key, parseAsWritten(text)]);
    const { tools } = asObject(parseAsWritten(this.#modelEvent ?? 'null'));
    const row = sampleRow(Object.fromEntries(members), asList(tools), run);
    let attachedLength = 0;
    const text = JSON.stringify(row, (_key, value: unknown) => {
      const attached = this.#attachments.get(ATTACHMENT.exec(asText(value))?.[1] ?? '');
      attachedLength += attached?.length ?? 0;
      return attached && attachedLength <= MAX_RECORD_BYTES ? parseAsWritten(attached) : value;
    });
    return attachedLength > MAX_RECORD_BYTES ? undefined : text;
  }

  /** `run` is the `eval` of the log's header. */
  toPart(run: JsonObject, position: number, origin: TextPosition): FilePart {
    const damaged: FilePart = {
      rule: 'syntax',
      origin,
      message: `Sample ${position} of this log is damaged.`,
    };
    if (this.#heldLength > MAX_SAMPLE_LENGTH) return tooLargeAt(origin);
    if (!this.#members.has('id')) return damaged;
    try {
      const text = this.#rowText(run);
      return text === undefined ? tooLargeAt(origin) : { text, position, origin };
    } catch (error) {
      // JSON that is nested very deeply overflows the stack.
      if (error instanceof SyntaxError || error instanceof RangeError) return damaged;
      throw error;
    }
  }
}
