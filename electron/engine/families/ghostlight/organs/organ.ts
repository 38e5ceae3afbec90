// Makes a training format from a pairing. An organ is exported only where a bundle marks it ready.

import { valueAt } from '#shared/json/pointer.ts';
import {
  asList,
  asText,
  asTexts,
  type Json,
  type JsonObject,
  stringsIn,
} from '#shared/json/value.ts';
import { isAccepted } from '#shared/review.ts';
import type { Reason } from '#shared/training.ts';
import type { Neighbours, StoredNeighbour, TrainingFormat } from '../../../training-format.ts';
import { declaredEdits } from '../answer.ts';
import { isClearedPacket } from '../capture/training.ts';
import { BUNDLE_KIND } from '../format.ts';
import { reasonsFrom } from '../training-reasons.ts';
import { CAPTURE_ROLE } from '../turn.ts';

const READY = 'training_ready';

/** Reads the records around one turn, and notes whether each may be learnt from. */
export class TurnInputs {
  isSound = true;
  hasDraft = false;
  readonly #neighbours: Neighbours;
  readonly #bundle: JsonObject;
  readonly #index: number;

  constructor(neighbours: Neighbours, bundle: JsonObject, index: number) {
    this.#neighbours = neighbours;
    this.#bundle = bundle;
    this.#index = index;
  }

  at(role: string, back = 0): Json | undefined {
    return valueAt(this.#bundle, `/turns/${this.#index - back}/${role}`);
  }

  initialState(): JsonObject {
    const state = this.#neighbours.linked(asText(this.#bundle.initial_state_ref));
    this.isSound &&= state?.errors === 0 && !state.isUnsettled;
    return state?.value ?? {};
  }

  /** The last turn's summary of the state. The first turn has none. */
  stateBefore(): string {
    if (this.#index === 0) return '';
    return asText(this.#accepted(this.at('mutation_ref', 1)).post_state_summary);
  }

  scene(): Json {
    return this.#accepted(this.at('coordinator_artifact_ref')).scene_context ?? null;
  }

  answer(): JsonObject {
    const capture = this.#accepted(this.at(CAPTURE_ROLE));
    const packet = this.#neighbours.linked(asText(capture.packet_ref));
    this.isSound &&=
      !declaredEdits(capture).includes('rejection') &&
      packet?.errors === 0 &&
      !packet.conflicted &&
      isClearedPacket(packet.value);
    return capture;
  }

  /** An event repeats its answer's words, so it is no better than that answer. */
  event(): JsonObject {
    this.answer();
    return this.#accepted(this.at('event_ref'));
  }

  appraisals(): JsonObject[] {
    return asTexts(this.at('appraisal_refs')).map((ref) => this.#accepted(ref));
  }

  #accepted(ref: Json | undefined): JsonObject {
    const record = this.#neighbours.linked(asText(ref));
    this.isSound &&=
      record?.errors === 0 &&
      isAccepted(record.status) &&
      !record.isUnsettled &&
      isCleared(record.value);
    this.hasDraft ||= record?.status === 'accepted_as_draft';
    return record?.value ?? {};
  }
}

/** A projected context has no such mark, and so is not held back by it. */
function isCleared(record: JsonObject): boolean {
  return valueAt(record.review ?? record.coordinator_review, '/accepted_for_training') !== false;
}

interface Pairing extends Pick<TrainingFormat, 'id' | 'label' | 'help' | 'status'> {
  /** The key under which a turn lists the record. */
  role: string;
  /** The first line of the prompt. */
  task: string;
  input(record: JsonObject, turn: TurnInputs): JsonObject;
  output(record: JsonObject): Json | undefined;
}

type TurnPlace = { bundle: StoredNeighbour; index: number };

function placesOf(role: string, neighbours: Neighbours): TurnPlace[] {
  const places: TurnPlace[] = [];
  // Every answer to a turn refers to its coordinator under the same role as the bundle does.
  for (const bundle of neighbours.referrers(role, { kinds: [BUNDLE_KIND, 'unreadable'] })) {
    for (const [index, turn] of asList(bundle.value.turns).entries())
      if (stringsIn(valueAt(turn, `/${role}`)).some(neighbours.isThisRecord))
        places.push({ bundle, index });
  }
  return places.sort((a, b) =>
    a.bundle.id < b.bundle.id ? -1 : Number(a.bundle.id > b.bundle.id),
  );
}

/** Citations name files and reviews, which a model could only learn to invent. */
function withoutCitations(value: Json = null): string {
  return JSON.stringify(value, (key, child) =>
    ['refs', 'source_refs'].includes(key) ? undefined : child,
  );
}

export function organ({ role, task, input, output, ...format }: Pairing): TrainingFormat {
  const answerOf = (record: JsonObject): string => withoutCitations(output(record));
  const proseOf = (record: JsonObject): string =>
    stringsIn(JSON.parse(answerOf(record))).join('\n');
  return {
    ...format,
    lanes: [],
    options: ['groupByScene'],
    metadataKeys: ['status', 'organ', 'scene', 'turn', 'fixture_lane', 'canon_status'],
    answer: answerOf,
    prose: proseOf,
    example({ value }, neighbours, use) {
      const places = placesOf(role, neighbours);
      const isReady = ({ bundle, index }: TurnPlace): boolean =>
        [`/training_usability/${format.id}`, `/turns/${index}/training_usability`].every(
          (pointer) => valueAt(bundle.value, pointer) === READY,
        );
      const [place] = places;
      const turn = place && new TurnInputs(neighbours, place.bundle.value, place.index);
      const given = turn && input(value, turn);
      const answer = output(value);
      const [excluded] = reasonsFrom({
        'no-repair': use === 'repair',
        'not-training-ready': !place || !places.every(isReady),
        'not-for-training': use === 'good' && !isCleared(value),
        'input-not-accepted': !turn?.isSound,
        'nothing-to-teach': answer === undefined,
      });
      if (excluded || !place || !turn) return { excluded: excluded as Reason };

      const status = format.status?.(value) ?? asText(value.review_status);
      const coordinator = neighbours.linked(asText(turn.at('coordinator_artifact_ref')))?.value;
      const scene = place.bundle.id;
      const turnId = asText(turn.at('turn_id'));
      return {
        prompt: `${task}\n\n${withoutCitations(given)}`,
        completion: withoutCitations(answer),
        prose: () => proseOf(value),
        promptId: `${scene} ${turnId}`,
        promptHasEvidence: false,
        scene: () => scene,
        lane: '',
        labels: asTexts(valueAt(value, '/review/failure_labels')),
        shortfalls: reasonsFrom({
          'accepted-as-draft': status === 'accepted_as_draft',
          'input-is-draft': turn.hasDraft,
        }),
        caveats: [],
        metadata: {
          status,
          organ: format.id,
          scene,
          turn: turnId,
          fixture_lane: asText(coordinator?.fixture_lane),
          canon_status: asText(coordinator?.canon_status),
        },
      };
    },
  };
}
