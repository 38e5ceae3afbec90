// No field names a GHOST record's kind, so its keys have to tell.

import { asList, isObject, type JsonObject } from '#shared/json/value.ts';
import { likelyMeant, listOf } from '#shared/wording.ts';
import type { Family, Recognition } from '../../family.ts';
import type { Kind } from '../../kind.ts';
import { laterVersion } from '../../validation/versions.ts';
import { kindInWords } from './format.ts';
import { calibration, charter, creation, manifest, reliance } from './kinds.ts';
import { isBundle } from './signing/bundle-folder.ts';
import { STATEMENT_SUFFIX } from './signing/statement.ts';

const TELLING_KEYS = new Map<Kind, string[]>([
  [charter, ['honestFrame', 'authorityRung', 'corpusManifest']],
  [manifest, ['sources']],
  [creation, ['selfTest', 'charterRef', 'manifestRef']],
  [reliance, ['counsel', 'action']],
  [calibration, ['entries']],
]);

/** Other programs' files have keys like `sources` and `entries` too, and none of these. */
const OWN_KEYS = ['honestFrame', 'authorityRung', 'personaClass', 'charterRef', 'counselorRef'];

function isGhost(value: JsonObject): boolean {
  const isOwn = (key: string): boolean =>
    OWN_KEYS.includes(key) || (/^g/i.test(key) && likelyMeant(key, ['ghostVersion']) !== undefined);
  return (
    Object.keys(value).some(isOwn) ||
    asList(value.sources).some((source) => isObject(source) && 'licenseBasis' in source)
  );
}

function recognise(value: JsonObject): Recognition | undefined {
  if (!isGhost(value)) return undefined;
  const obstacle = laterVersion(value, 'ghostVersion', '1.0');
  if (obstacle) return { obstacle };
  const all = [...TELLING_KEYS].map(([kind, keys]) => ({ kind, keys }));
  const matches = all
    .map(({ kind, keys }) => ({ kind, keys: keys.filter((key) => Object.hasOwn(value, key)) }))
    .filter(({ keys }) => keys.length > 0);
  if (matches[0] && matches.length === 1) return { kind: matches[0].kind };

  const described = (list: typeof all, conjunction: 'and' | 'or'): string =>
    listOf(
      list.map(({ kind, keys }) => `a ${kindInWords(kind.name)} (${keys.join(', ')})`),
      conjunction,
    );
  const message = matches[0]
    ? `Which kind of GHOST record is this? It has the keys of ${described(matches, 'and')}. Remove those that do not belong.`
    : `Which kind of GHOST record is this? Add the keys of ${described(all, 'or')}.`;
  return { obstacle: { rule: 'unknown-kind', severity: 'error', pointer: '', message } };
}

export const ghost: Family = {
  kinds: [...TELLING_KEYS.keys()],
  recognise,
  companionSuffix: STATEMENT_SUFFIX,
  isSelfContained: isBundle,
};
