// Every record with an answer is read for the signals that are listed here.
import { hash } from 'node:crypto';
import type { SignalHit, SignalInfo } from '#shared/signals.ts';
import { visibleText } from '../review/visible-text.ts';
import { cutOff } from './cut-off.ts';
import { echo } from './echo.ts';
import { language } from './language.ts';
import { loop } from './loop.ts';
import { personalData } from './personal-data.ts';
import { refusal } from './refusal.ts';
import type { ReadText, Signal } from './signal.ts';
import { template } from './template.ts';

const SIGNALS: Signal[] = [loop, cutOff, template, echo, refusal, language, personalData];

/** Raise this when a signal changes what it finds, so that workspaces are read again. */
const VERSION = 4;
const QUOTED_LENGTH = 200;
const ID_LENGTH = 16;
/** Each signal lists this many different hits that are not dismissed. */
const MOST_OPEN_HITS = 100;

export const SIGNAL_INFOS: SignalInfo[] = SIGNALS.map(({ reads: _, find: __, ...info }) => info);
/** Names the reading that holds each record's signals. */
export const SIGNALS_READING = `signals ${VERSION} ${SIGNALS.map(({ id }) => id).join()}`;

/** A hit's id is made of its words and not of its place, so a dismissal follows a row to another shape. */
export function findSignals(texts: ReadText[], dismissed: string[] = []): SignalHit[] {
  const hits = new Map<string, SignalHit>();
  for (const { id: signal, reads, find } of SIGNALS) {
    const found = texts
      .values()
      .filter(({ role }) => reads.includes(role))
      .flatMap((read) => find(read).map((sign) => ({ read, ...sign })));
    let open = 0;
    for (const { read, range, reason } of found) {
      const text = read.text.slice(range.start, Math.min(range.end, range.start + QUOTED_LENGTH));
      const id = hash('sha256', `${signal} ${visibleText(text)}`).slice(0, ID_LENGTH);
      const hit = { id, signal, pointer: read.pointer, range, text: text.toWellFormed(), reason };
      if (hits.has(id)) continue;
      const isDismissed = dismissed.includes(id);
      hits.set(id, { ...hit, isDismissed });
      if (!isDismissed) open += 1;
      if (open === MOST_OPEN_HITS) break;
    }
  }
  return [...hits.values()];
}
