import { asText, asTexts, type JsonObject } from '#shared/json/value.ts';
import { likelyMeant } from '#shared/wording.ts';
import type { Family, Recognition } from '../../family.ts';
import type { Kind } from '../../kind.ts';
import { supportDocument } from '../../records/plain-kinds.ts';
import { unsupportedVersion } from '../../validation/versions.ts';
import { agentState } from './kinds/agent-state.ts';
import { bundle } from './kinds/bundle.ts';
import { capture } from './kinds/capture.ts';
import { context } from './kinds/context.ts';
import { coordinator } from './kinds/coordinator.ts';
import { ledger } from './kinds/ledger.ts';
import { packet } from './kinds/packet.ts';
import { appraisal, event, mutation } from './kinds/receipts.ts';

const KINDS = [
  capture,
  bundle,
  ledger,
  coordinator,
  context,
  packet,
  event,
  appraisal,
  mutation,
  agentState,
];
const SUPPORTED_VERSION = 'v0';

const requiredKeysOf = (kind: Kind): string[] => asTexts(kind.checks.schemas?.main.required);
const RESEMBLING_SHARE = 0.75;
/** Most chat rows have fewer, and so need not be compared with each kind. */
const FEWEST_KEYS =
  RESEMBLING_SHARE * Math.min(...KINDS.map((kind) => requiredKeysOf(kind).length));

/** With its `schema_version` missing or mistyped, a record is still reported rather than skipped. */
function resembles(value: JsonObject, kind: Kind): boolean {
  const required = requiredKeysOf(kind);
  const present = required.filter((key) => Object.hasOwn(value, key));
  return present.length >= required.length * RESEMBLING_SHARE;
}

/** A record declares itself as `ghostlight.<kind>.v<version>`. */
function recognise(value: JsonObject): Recognition | undefined {
  const declared = asText(value.schema_version);
  if (declared === '' && Object.keys(value).length < FEWEST_KEYS) return undefined;
  const [, format = '', version] = /^ghostlight\.(.+)\.(v\d[\d.]*)$/.exec(declared) ?? [];
  const name = format.replaceAll('_', '-');
  const named = KINDS.find((kind) => kind.name === name);
  if (named && version !== SUPPORTED_VERSION)
    return { obstacle: unsupportedVersion('schema_version', declared, SUPPORTED_VERSION) };
  // Ghostlight has older and neighbouring formats with much the same keys as the lesser kinds.
  const mayBe = (kind: Kind): boolean =>
    name === '' ||
    kind === capture ||
    kind === packet ||
    likelyMeant(name, [kind.name]) !== undefined;
  const kind = named ?? KINDS.find((candidate) => resembles(value, candidate) && mayBe(candidate));
  if (kind) return { kind };
  return declared.startsWith('ghostlight.') ? { kind: supportDocument } : undefined;
}

export const ghostlight: Family = {
  kinds: KINDS,
  recognise,
  corpusFolders: ['examples', 'experiments'],
};
