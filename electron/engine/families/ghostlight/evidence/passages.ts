// Where Ghostlight's records keep what is hidden from a responder, and what is open to everyone.
import { childPointer, valueAt, valuesAt } from '#shared/json/pointer.ts';
import { asText, childrenOf, type Json, type JsonObject } from '#shared/json/value.ts';
import type { Passage } from '../../../evidence/passage.ts';
import { AUTHOR_ONLY, FUTURE_BRANCH, PRIVATE_STATE } from '../vocabulary.ts';

/** What the passages of one record have in common. */
export type PassageOrigin = Pick<Passage, 'path' | 'from'>;
type PassageLabel = Pick<Passage, 'flag' | 'label' | 'owner'>;

const OPEN: PassageLabel = { label: '' };

/** Every string with a space or a non-ASCII letter in it, at any depth. The others are ids. */
function collect(
  value: Json,
  pointer: string,
  common: PassageOrigin & PassageLabel,
  into: Passage[],
): void {
  if (typeof value !== 'string') {
    for (const [key, child] of childrenOf(value))
      collect(child, childPointer(pointer, key), common, into);
  } else if (!/^[a-z0-9_./#-]*$/.test(value)) {
    into.push({
      text: value,
      pointer,
      path: common.path,
      from: common.from,
      flag: common.flag,
      label: common.label,
      owner: common.owner,
      folded: undefined,
      sentences: undefined,
    });
  }
}

class PassageList {
  readonly passages: Passage[] = [];
  readonly #record: Json;
  readonly #origin: PassageOrigin;

  constructor(record: Json, origin: PassageOrigin) {
    this.#record = record;
    this.#origin = origin;
  }

  take(sort: PassageLabel, patterns: string[], under = ''): this {
    const common = { ...this.#origin, ...sort };
    for (const pattern of patterns) {
      for (const [pointer, value] of valuesAt(this.#record, under + pattern))
        collect(value, pointer, common, this.passages);
    }
    return this;
  }

  /** For each item of a list, the private text of the character that `ownerKey` names, or its key. */
  takeOwned(items: string, ownerKey: string | undefined, what: string, patterns: string[]): this {
    for (const [pointer, item] of valuesAt(this.#record, items)) {
      const owner = ownerKey
        ? asText(valueAt(item, `/${ownerKey}`))
        : (pointer.split('/').at(-1) ?? '');
      const sort = { flag: PRIVATE_STATE, label: `the ${what} of ${owner}`, owner };
      this.take(sort, patterns, pointer);
    }
    return this;
  }
}

/** An agent state, an initial state or a scene digest. Each has only some of these places. */
export function statePassages(state: JsonObject, origin: PassageOrigin): Passage[] {
  return new PassageList(state, origin)
    .takeOwned('/agents/*', 'agent_id', 'private state', [
      '/identity/private_notes',
      '/goals',
      '/memories',
      '/perceived_state_overlays',
      '/canonical_state/values',
    ])
    .takeOwned('/participants/*', undefined, 'private state', ['/private_pressures', '/goals'])
    .takeOwned('/relationships/*', 'source_id', 'private state', ['/summary'])
    .takeOwned('/events/*/private_interpretations/*', 'agent_id', 'private state', [
      '/interpretation',
      '/attributed_motive',
    ])
    .takeOwned('/scenes/*/dialogue_context_packs/*', 'speaker_agent_id', 'private state', [
      '/speaker_local_truth',
      '/speaker_beliefs',
    ])
    .take({ flag: AUTHOR_ONLY, label: 'author-only text' }, [
      '/author_or_coordinator_only',
      '/facts/coordinator_only',
    ])
    .take({ flag: AUTHOR_ONLY, label: "a scene's hidden stakes" }, ['/scenes/*/hidden_stakes'])
    .take(OPEN, [
      '/world',
      '/world_state',
      '/scene_premise',
      '/facts/location',
      '/facts/geometry',
      '/scenes/*/location',
      '/scenes/*/public_stakes',
      '/participants/*/public_identity',
      ...['name', 'roles', 'origin', 'public_description'].map(
        (key) => `/agents/*/identity/${key}`,
      ),
    ]).passages;
}

export function coordinatorPassages(coordinator: JsonObject, origin: PassageOrigin): Passage[] {
  const list = new PassageList(coordinator, origin)
    .take(
      { flag: AUTHOR_ONLY, label: "the coordinator's decision" },
      ['/rationale', '/selected_next_beat', '/glue_prose'],
      '/coordinator_decision',
    )
    .take({ flag: FUTURE_BRANCH, label: 'an event that is planned' }, [
      '/branching/event_constraints/*/summary',
    ])
    .take({ flag: FUTURE_BRANCH, label: "one of the coordinator's open hooks" }, [
      '/unresolved_hooks/*/summary',
    ])
    .take(OPEN, ['/scene_context/public_facts/*/text']);
  const beats = valuesAt(coordinator, '/coordinator_decision/candidate_next_beats/*');
  const unchosen = { flag: FUTURE_BRANCH, label: 'a beat that was not chosen' };
  for (const [pointer, beat] of beats)
    if (valueAt(beat, '/status') !== 'selected') list.take(unchosen, ['/summary'], pointer);
  // Once accepted as narration it has been told, so a later packet may repeat it.
  if (valueAt(coordinator, '/coordinator_decision/glue_prose_status') === 'accepted_as_narration') {
    list.take(OPEN, ['/coordinator_decision/glue_prose']);
  }
  return list.passages;
}

/** A scene's list of the ways in which it might open. */
export function branchPassages(surface: JsonObject, origin: PassageOrigin): Passage[] {
  const sort = { flag: FUTURE_BRANCH, label: 'a way that the scene might have opened' };
  return new PassageList(surface, origin)
    .take(sort, ['/candidate_opening_beats/*/summary'])
    .take({ flag: AUTHOR_ONLY, label: "the scene's training goals" }, ['/training_goals']).passages;
}

export function thoughtPassages(capture: JsonObject, origin: PassageOrigin): Passage[] {
  return new PassageList(capture, origin)
    .takeOwned('', 'responder_agent_id', 'earlier thoughts', [
      '/parsed_output/private_interpretation',
      '/parsed_output/intended_effect',
    ])
    .take(OPEN, ['/visible_action', '/spoken_text'], '/parsed_output').passages;
}

/** Its summary of the event is left out, as everyone else observed that too. */
export function appraisalPassages(appraisal: JsonObject, origin: PassageOrigin): Passage[] {
  const list = new PassageList(appraisal, origin);
  return list.takeOwned('', 'participant_agent_id', 'earlier appraisal', [
    '/interpretation',
    '/emotional_appraisal',
    '/confidence_notes',
    '/known_facts',
    '/active_pressures',
    '/perceived_relationships',
    '/candidate_implications',
  ]).passages;
}

export function eventPassages(event: JsonObject, origin: PassageOrigin): Passage[] {
  return new PassageList(event, origin).take(OPEN, [
    '/observable_action',
    '/spoken_text',
    '/public_state_changes/*/text',
  ]).passages;
}

/** A file that a record itself names as hidden. One of no known layout is hidden throughout. */
export function declaredPassages(content: Json, path: string): Passage[] {
  const isRecord = typeof content === 'object' && content !== null && !Array.isArray(content);
  const known = isRecord
    ? [statePassages, coordinatorPassages, thoughtPassages, appraisalPassages].flatMap((gather) =>
        gather(content, { path }),
      )
    : [];
  if (known.some(({ flag }) => flag)) return known;
  const sort = { flag: AUTHOR_ONLY, label: 'a file that was to be kept hidden' };
  return new PassageList(content, { path }).take(sort, ['']).passages;
}
