import { hash } from 'node:crypto';
import { asText, type JsonObject, stringsIn } from '#shared/json/value.ts';
import { promptCache } from '../../../prompt-cache.ts';
import type { Exchange } from '../../../review/format.ts';
import type { FollowRef, Surroundings } from '../../../validation/rule.ts';
import { packetOf, readRaw } from '../answer.ts';
import { objectionsToEdit } from '../capture/guards.ts';
import { captureTraining } from '../capture/training.ts';
import { captureView } from '../capture/view.ts';
import { TURN_COLUMNS } from '../columns.ts';
import { captureEvidence } from '../evidence/capture-evidence.ts';
import { CAPTURE_KIND, CAPTURE_SCHEMAS } from '../format.ts';
import { reviewFormat } from '../review-format.ts';
import { acceptedNeedsRunnerTrace } from '../rules/accepted-needs-runner-trace.ts';
import { actionAllowed } from '../rules/action-allowed.ts';
import { ACTION_LABELS, actionLabelKnown } from '../rules/action-label-known.ts';
import { candidateNonBlank } from '../rules/candidate-non-blank.ts';
import { laneModeMatch } from '../rules/lane-mode-match.ts';
import { leakFlagsClear } from '../rules/leak-flags-clear.ts';
import { rawLeakMarker } from '../rules/markers.ts';
import { noFork } from '../rules/no-fork.ts';
import { packetAgrees } from '../rules/packet-agrees.ts';
import { rawDuplicateKey } from '../rules/raw-duplicate-key.ts';
import { rawEqualsParsed } from '../rules/raw-equals-parsed.ts';
import { rawIsJson } from '../rules/raw-is-json.ts';
import { rawOutputExact } from '../rules/raw-output-exact.ts';
import { responderIdMatch } from '../rules/responder-id-match.ts';
import { searchInputDescribed } from '../rules/search-input-described.ts';
import { searchMirrored } from '../rules/search-mirrored.ts';
import { searchProvenance } from '../rules/search-provenance.ts';
import { traceStatusSet } from '../rules/trace-status-set.ts';
import { traceWellFormed } from '../rules/trace-well-formed.ts';
import { trainingNeedsAcceptance } from '../rules/training-needs-acceptance.ts';
import { undeclaredIntervention } from '../rules/undeclared-intervention.ts';
import { INTERVENTIONS, LEAK_FLAGS, SUGGESTED_LABELS } from '../vocabulary.ts';
import { ghostlightKind } from './base.ts';

const promptDigests = promptCache((prompt) => hash('sha256', prompt));

/** The answer in all its versions, each passage once, and what reviewers wrote about it. */
function searchText(capture: JsonObject): string {
  const rawPassages = [capture.raw_output, capture.raw_output_exact].flatMap((text) => {
    if (typeof text !== 'string') return [];
    const { isJson, value } = readRaw(text);
    return isJson ? stringsIn(value) : [text];
  });
  const rest = [capture.parsed_output, capture.leakage_audit, capture.coordinator_review];
  return [...new Set([...rest.flatMap(stringsIn), ...rawPassages])].join('\n');
}

function promptOf(capture: JsonObject, follow: FollowRef): string | undefined {
  return asText(packetOf(capture, follow)?.packet_prompt_text) || undefined;
}

function exchange(capture: JsonObject, { follow }: Surroundings): Exchange {
  const content = promptOf(capture, follow);
  return {
    prompt: content === undefined ? undefined : [{ role: 'user', content }],
    answer: asText(capture.raw_output),
    judged: [capture, content === undefined ? null : promptDigests.memo(content)],
  };
}

export const capture = ghostlightKind({
  name: CAPTURE_KIND,
  label: 'Capture',
  pluralLabel: 'Captures',
  version: 3,
  identity: { idPointer: '/capture_id' },
  checks: {
    schemas: CAPTURE_SCHEMAS,
    mustHaveText: { also: /^\/leakage_audit\/notes\/\d+$/ },
    // A rule that finds a wrong value stands before the rules that would trip over it.
    rules: [
      laneModeMatch,
      responderIdMatch,
      actionLabelKnown,
      actionAllowed,
      candidateNonBlank,
      traceWellFormed,
      traceStatusSet,
      searchProvenance,
      searchMirrored,
      searchInputDescribed,
      acceptedNeedsRunnerTrace,
      packetAgrees,
      noFork,
      rawIsJson,
      rawDuplicateKey,
      rawEqualsParsed,
      rawLeakMarker,
      leakFlagsClear,
      trainingNeedsAcceptance,
      rawOutputExact,
      undeclaredIntervention,
    ],
  },
  display: {
    columns: [
      ...TURN_COLUMNS,
      {
        id: 'action',
        label: 'Action',
        pointer: '/parsed_output/action_label',
        values: ACTION_LABELS,
        isUncharted: true,
        hiddenAtFirst: true,
      },
      {
        id: 'model',
        label: 'Model',
        pointer: '/isolation/worker_model_family',
        hiddenAtFirst: true,
      },
    ],
    excerptFrom: ['/parsed_output/spoken_text', '/parsed_output/visible_action'],
    searchText,
  },
  review: {
    ...reviewFormat({
      block: '/coordinator_review',
      clearance: 'accepted_for_training',
      flagBlock: '/leakage_audit',
      vocabulary: {
        checklist: LEAK_FLAGS,
        leaks: LEAK_FLAGS.map(({ id }) => id),
        interventions: INTERVENTIONS,
        suggestedLabels: SUGGESTED_LABELS,
      },
    }),
    prompt: promptOf,
    exchange,
    objections: objectionsToEdit,
    view: captureView,
  },
  evidence: captureEvidence,
  training: captureTraining,
});
