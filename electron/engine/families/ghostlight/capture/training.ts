// Decides whether a capture is gold, a draft, or no example of responder behaviour.
import { COMPACT, relayout } from '#shared/json/layout.ts';
import { valueAt } from '#shared/json/pointer.ts';
import { nodeAt, treeOf } from '#shared/json/tree.ts';
import {
  asList,
  asText,
  childrenOf,
  isObject,
  type JsonObject,
  stringsIn,
} from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { RESPONDER, type Reason } from '#shared/training.ts';
import type { Content } from '../../../content.ts';
import { normaliseRef } from '../../../files/paths.ts';
import type { Neighbours, TrainingFormat, Use } from '../../../training-format.ts';
import { declaredEdits, editedPlaces, wasNormalised } from '../answer.ts';
import { type Capture, LANES, type Packet } from '../format.ts';
import { reasonsFrom } from '../training-reasons.ts';
import { CAPTURE_ROLE, PACKET_ROLE } from '../turn.ts';

const NO_BUNDLE = 'no imported scene bundle says whether the turn is ready for training';
const REWRITES = ['prose_edit', 'lore_correction', 'leakage_removal'];
const NOT_PROSE = [
  'responder_agent_id',
  'action_label',
  'consulted_refs',
  'followed_refs',
  'research_trace',
];

const isHeldBack = (usability: unknown): boolean =>
  usability !== undefined && usability !== 'training_ready';

// A bundle is consulted once for each of its turns, so its few held-back turns are kept at hand.
const heldBackTurns = new WeakMap<JsonObject, string[]>();

/** Readiness is per organ, so the bundle's `overall` value plays no part. */
function holdsBack(bundle: JsonObject, neighbours: Neighbours): boolean {
  if (isHeldBack(valueAt(bundle, `/training_usability/${RESPONDER}`))) return true;
  const refs = memoised(heldBackTurns, bundle, () =>
    asList(bundle.turns)
      .filter((turn) => isHeldBack(valueAt(turn, '/training_usability')))
      .flatMap((turn) => normaliseRef(asText(valueAt(turn, `/${CAPTURE_ROLE}`))) ?? []),
  );
  return refs.some(neighbours.isThisRecord);
}

export function isClearedPacket(packet: JsonObject): boolean {
  const isForSandbox = valueAt(packet, '/review/accepted_for_sandbox_use') === true;
  return isForSandbox && packet.review_status !== 'rejected';
}

/** The answer's own words, without the keys and ids that every answer has. */
function proseOf({ parsed_output: parsed, raw_output: raw }: JsonObject): string {
  if (!isObject(parsed)) return asText(raw);
  return childrenOf(parsed)
    .flatMap(([key, value]) => (NOT_PROSE.includes(key) ? [] : stringsIn(value)))
    .join('\n');
}

/** The repaired answer and the responder's true text, where an edit is declared and they differ. */
function repairIn(content: Content): { completion: string; rejected: string } | undefined {
  const { raw_output: raw, raw_output_exact: rejected = raw } = content.value as Capture;
  const root = editedPlaces(content)?.length ? treeOf(content.text) : undefined;
  const parsed = root && nodeAt(root, '/parsed_output');
  // It is cut from the text, so that no digit is rounded.
  const completion = parsed
    ? relayout(content.text.slice(parsed.offset, parsed.offset + parsed.length), COMPACT)
    : raw;
  const isRepaired = parsed !== undefined || wasNormalised(content.value);
  if (!isRepaired || declaredEdits(content.value).length === 0) return undefined;
  return { completion, rejected };
}

function shortfallsOf(capture: Capture, isEdited: boolean, use: Use): Reason[] {
  const { research_trace: trace, research_trace_status: traceStatus } = capture.lore_access;
  const lacksTrace =
    capture.generation_lane !== 'packet_only' && !(trace && traceStatus === 'runner_captured');
  return reasonsFrom({
    'accepted-as-draft': capture.review_status === 'accepted_as_draft',
    normalised: isEdited && use !== 'repair',
    'no-runner-trace': lacksTrace && use !== 'bad',
  });
}

export const captureTraining: TrainingFormat = {
  id: RESPONDER,
  label: 'Character responder',
  help: "From a packet's prompt to the responder's raw answer.",
  lanes: LANES,
  options: ['repairs', 'groupByScene'],
  metadataKeys: [
    'status',
    'generation_lane',
    'fixture_lane',
    'canon_status',
    'responder',
    'isolation_method',
    'interventions',
    'completion_form',
  ],
  answer: ({ raw_output: raw }) => asText(raw),
  prose: proseOf,
  example(content, neighbours, use) {
    const capture = content.value as Capture;
    const linked = neighbours.linked(capture.packet_ref);
    const packet =
      linked?.errors === 0 && !linked.conflicted ? (linked.value as Packet) : undefined;
    const edits = declaredEdits(capture);
    const bundles = neighbours.referrers(CAPTURE_ROLE);
    const repair = use === 'repair' ? repairIn(content) : undefined;
    const [excluded] = reasonsFrom({
      'packet-errors': !packet,
      'no-repair': use === 'repair' && !repair,
      'not-for-training': use !== 'bad' && !capture.coordinator_review.accepted_for_training,
      'packet-not-cleared': !packet || !isClearedPacket(packet),
      'rejected-by-intervention': use !== 'bad' && edits.includes('rejection'),
      rewritten: use !== 'repair' && edits.some((type) => REWRITES.includes(type)),
      'not-training-ready': bundles.some(({ value }) => holdsBack(value, neighbours)),
    });
    if (excluded || !packet || !linked) return { excluded: excluded as Reason };

    const normalised = wasNormalised(capture);
    const isEdited = normalised || edits.some((type) => type !== 'rejection');
    return {
      prompt: packet.packet_prompt_text,
      completion: capture.raw_output,
      ...repair,
      prose: () => proseOf(capture),
      promptId: linked.id,
      promptHasEvidence: linked.evidence > 0,
      // A second answer to a packet is in no bundle, and is of the same scene all the same.
      scene: () =>
        (bundles[0] ?? neighbours.referrers(PACKET_ROLE, { ref: capture.packet_ref })[0])?.id,
      lane: capture.generation_lane,
      labels: capture.coordinator_review.failure_labels,
      shortfalls: shortfallsOf(capture, isEdited, use),
      caveats: bundles.length === 0 ? [NO_BUNDLE] : [],
      metadata: {
        status: capture.review_status,
        generation_lane: capture.generation_lane,
        fixture_lane: capture.fixture_lane,
        canon_status: capture.canon_status,
        responder: capture.responder_agent_id,
        isolation_method: capture.isolation.isolation_method,
        interventions: [...new Set(edits)].sort().join(','),
        completion_form: repair ? 'repaired' : normalised ? 'normalised' : 'verbatim',
      },
    };
  },
};
