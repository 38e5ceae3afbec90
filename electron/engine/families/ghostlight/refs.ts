import { keysOf, valuesAt } from '#shared/json/pointer.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { Ref } from '../../kind.ts';
import {
  APPRAISAL_KIND,
  BUNDLE_KIND,
  CAPTURE_KIND,
  CONTEXT_KIND,
  COORDINATOR_KIND,
  EVENT_KIND,
  LEDGER_KIND,
  MUTATION_KIND,
  PACKET_KIND,
} from './format.ts';
import { stepPattern, TURN_STEPS } from './turn.ts';

/** The fields that hold paths, by kind. Other fields named like refs hold ids or prose. */
const REF_PLACES: Record<string, string[]> = {
  [CAPTURE_KIND]: ['/packet_ref', '/coordinator_artifact_ref'],
  [PACKET_KIND]: ['/coordinator_artifact_ref', '/projected_context_ref'],
  [COORDINATOR_KIND]: ['/input_refs/agent_state_ref', '/input_refs/lore_grounding_refs/*'],
  [CONTEXT_KIND]: ['/input/fixture_ref', '/input/annotation_ref'],
  [EVENT_KIND]: ['/source_responder_output_ref'],
  [APPRAISAL_KIND]: ['/event_ref', '/current_character_state_ref'],
  [MUTATION_KIND]: [
    '/prior_state_refs/*',
    '/event_ref',
    '/responder_output_ref',
    '/appraisal_refs/*',
  ],
  [BUNDLE_KIND]: [
    '/reference_fixture_refs/*',
    '/initial_state_ref',
    ...TURN_STEPS.map((step) => `/turns/*${stepPattern(step)}`),
  ],
  [LEDGER_KIND]: ['/entries/*/artifacts/*'],
};

/** A ref's role is the name of its field. */
const ROLES = new Map(
  Object.values(REF_PLACES)
    .flat()
    .map((pattern) => [pattern, keysOf(pattern).findLast((key) => key !== '*')]),
);

export function refsOf(value: JsonObject, kind: string): Ref[] {
  const refs: Ref[] = [];
  for (const pattern of REF_PLACES[kind] ?? []) {
    const role = ROLES.get(pattern) ?? '';
    for (const [pointer, target] of valuesAt(value, pattern))
      if (typeof target === 'string' && target.trim() !== '') refs.push({ role, pointer, target });
  }
  return refs;
}
