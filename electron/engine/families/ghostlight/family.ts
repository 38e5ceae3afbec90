import { asText, asTexts, type JsonObject } from '#shared/json/value.ts';
import { quote } from '#shared/wording.ts';
import type { Family, Kind, Recognition } from '../../kind.ts';
import { capture } from './capture.ts';
import { packet } from './packet.ts';
import { declaredFormat, refsOf } from './refs.ts';

const KINDS = new Map([
  ['responder_output', capture],
  ['responder_packet', packet],
]);
const SUPPORTED_VERSION = 'v0';

/** With its `schema_version` missing or mistyped, a record is still reported rather than skipped. */
function resembles(value: JsonObject, kind: Kind): boolean {
  const required = asTexts(kind.schemas?.main.required);
  return required.filter((key) => Object.hasOwn(value, key)).length >= required.length * 0.75;
}

export function ghostlight(supportDocument: Kind): Family {
  const support: Kind = { ...supportDocument, refs: (value) => refsOf(value) };

  function recognise(value: JsonObject): Recognition | undefined {
    const declared = declaredFormat(value);
    const named = declared && KINDS.get(declared.format);
    if (named && declared.version !== SUPPORTED_VERSION) {
      const unsupported = `${quote(asText(value.schema_version))} is not supported. This release of Winnow reads ${SUPPORTED_VERSION} of that format.`;
      return { unsupported, pointer: '/schema_version' };
    }
    const kind = named ?? [...KINDS.values()].find((candidate) => resembles(value, candidate));
    if (kind) return { kind };
    return asText(value.schema_version).startsWith('ghostlight.') ? { kind: support } : undefined;
  }

  return { kinds: [...KINDS.values()], recognise, corpusFolders: ['examples', 'experiments'] };
}
