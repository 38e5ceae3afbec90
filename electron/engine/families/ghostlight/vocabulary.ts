import type { Choice } from '#shared/kinds.ts';

export const LEAK_FLAGS: Choice[] = [
  { id: 'private_state_leak', label: 'Private state', help: "Uses another character's inner life" },
  { id: 'author_only_leak', label: 'Author only', help: 'Uses backstage knowledge' },
  { id: 'future_branch_leak', label: 'Future branch', help: 'Knows later or alternative events' },
  { id: 'raw_state_soup', label: 'Raw state', help: 'Emits state variables or scores' },
  { id: 'prompt_parroting', label: 'Parroting', help: 'Recites its instructions' },
  {
    id: 'body_or_object_omniscience',
    label: 'Omniscience',
    help: 'Sees or does what its body cannot',
  },
];

const DRAFT_AT_BEST = 'It can still be exported as a draft.';
const NEVER_EXPORTED = 'It is no longer exported as responder behaviour.';

export const INTERVENTIONS: Choice[] = [
  {
    id: 'normalization',
    label: 'Normalisation',
    help: `Only the form was tidied. ${DRAFT_AT_BEST}`,
  },
  {
    id: 'schema_repair',
    label: 'Schema repair',
    help: `Fields were reshaped to fit. ${DRAFT_AT_BEST}`,
  },
  { id: 'prose_edit', label: 'Prose edit', help: `The wording was changed. ${NEVER_EXPORTED}` },
  {
    id: 'lore_correction',
    label: 'Lore correction',
    help: `A fact was corrected. ${NEVER_EXPORTED}`,
  },
  { id: 'leakage_removal', label: 'Leak removal', help: `A leak was taken out. ${NEVER_EXPORTED}` },
  { id: 'rejection', label: 'Rejection', help: 'The answer was thrown out. It is never exported.' },
];

export const SUGGESTED_LABELS = [
  'leak',
  'out_of_character',
  'malformed_output',
  'lore_error',
  'flat_prose',
];
