import { keysOf, valuesAt } from '#shared/json/pointer.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import type { Ref } from '../../kind.ts';

const TURN_REFS = [
  'coordinator_artifact_ref',
  'projected_context_ref',
  'responder_packet_ref',
  'raw_responder_output_ref',
  'event_ref',
  'appraisal_refs/*',
  'mutation_ref',
];

/** The fields that hold paths, by format. Other fields named like refs hold ids or prose. */
const REF_PLACES = new Map([
  ['responder_output', ['/packet_ref', '/coordinator_artifact_ref']],
  ['responder_packet', ['/coordinator_artifact_ref', '/projected_context_ref']],
  ['coordinator_artifact', ['/input_refs/agent_state_ref', '/input_refs/lore_grounding_refs/*']],
  ['projected_local_context', ['/input/fixture_ref', '/input/annotation_ref']],
  ['event_record', ['/source_responder_output_ref']],
  ['participant_appraisal', ['/event_ref', '/current_character_state_ref']],
  [
    'reviewed_mutation',
    ['/prior_state_refs/*', '/event_ref', '/responder_output_ref', '/appraisal_refs/*'],
  ],
  [
    'scene_loop_bundle',
    [
      '/reference_fixture_refs/*',
      '/initial_state_ref',
      ...TURN_REFS.map((key) => `/turns/*/${key}`),
    ],
  ],
  ['corpus_coverage', ['/entries/*/artifacts/*']],
]);

/** Splits `ghostlight.<format>.v<version>`. */
export function declaredFormat(value: JsonObject): { format: string; version: string } | undefined {
  const match = /^ghostlight\.(.+)\.(v\d[\d.]*)$/.exec(asText(value.schema_version));
  return match?.[1] && match[2] ? { format: match[1], version: match[2] } : undefined;
}

export function refsOf(value: JsonObject, format = declaredFormat(value)?.format ?? ''): Ref[] {
  return (REF_PLACES.get(format) ?? []).flatMap((pattern) => {
    const role = keysOf(pattern).findLast((key) => key !== '*') ?? '';
    return valuesAt(value, pattern).flatMap(([pointer, target]) =>
      typeof target === 'string' && target.trim() !== '' ? [{ role, pointer, target }] : [],
    );
  });
}
