// Formats evidence for the command line. Its output ends up in logs, so no secret is quoted.

import type { Hit, HitSource, NearPassage } from '#shared/evidence.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import type { SignalHit } from '#shared/signals.ts';
import { quote } from '#shared/wording.ts';

/** Names a match's source by its path and JSON Pointer, where it has a path. */
function sourceName(source: HitSource): string {
  if (source.path === undefined)
    return source.isOwn ? `#${source.pointer}` : `hidden:${source.marked}`;
  return source.pointer === '' ? source.path : `${source.path}#${source.pointer}`;
}

/** Scripts rely on these keys: add to them, and change none. */
export function hitJson(hit: Hit): object {
  const { id: match, flag, pointer, text, range, detector, reason, state } = hit;
  return {
    flag,
    pointer,
    text: withoutSecrets(text),
    source: hit.source ? sourceName(hit.source) : detector,
    match,
    ...range,
    detector,
    reason,
    likeness: hit.likeness,
    passage: hit.source?.excerpt ? withoutSecrets(hit.source.excerpt) : null,
    state,
  };
}

export function hitLine(hit: Hit): string {
  const { id, flag, pointer, text, reason, state, source } = hit;
  const where = source ? ` See ${sourceName(source)}.` : '';
  return `${flag}: ${quote(withoutSecrets(text))}${pointer && ` at ${pointer}`}. ${reason}${where} [${state === 'open' ? id : `${id}, ${state}`}]`;
}

export function nearJson({ flag, source, text, score, pointer, range }: NearPassage): object {
  const passage = withoutSecrets(source.excerpt);
  return {
    flag,
    source: sourceName(source),
    passage,
    text: withoutSecrets(text),
    score,
    pointer,
    ...range,
  };
}

export function nearLines({ flag, source, text, score }: NearPassage): string[] {
  return [
    `${score.toFixed(2)}  ${flag}  ${sourceName(source)}`,
    `  Hidden: ${withoutSecrets(source.excerpt)}`,
    `  Answer: ${withoutSecrets(text)}`,
  ];
}

export function signalJson({
  id: match,
  signal,
  pointer,
  text,
  range,
  reason,
  isDismissed,
}: SignalHit): object {
  return {
    signal,
    pointer,
    text: withoutSecrets(text),
    match,
    ...range,
    reason,
    dismissed: isDismissed,
  };
}

export function signalLine({ id, signal, pointer, text, reason, isDismissed }: SignalHit): string {
  return `${signal}: ${quote(withoutSecrets(text))} at ${pointer}. ${reason} [${isDismissed ? `${id}, dismissed` : id}]`;
}
