import { valueAt } from '#shared/json/pointer.ts';
import { asText, stringsIn } from '#shared/json/value.ts';
import type { Kind } from '../../kind.ts';
import { TURN_COLUMNS } from './columns.ts';
import { PACKET_KIND, PACKET_SCHEMAS } from './format.ts';
import { refsOf } from './refs.ts';
import { laneModeMatch } from './rules/lane-mode-match.ts';
import { promptHiddenMarker, promptRawStateMarker } from './rules/markers.ts';
import { nonBlank } from './rules/non-blank.ts';
import { promptHasContext } from './rules/prompt-has-context.ts';
import { refExists } from './rules/ref-exists.ts';
import { repoAccessMatch } from './rules/repo-access-match.ts';
import { researchListsFilled } from './rules/research-lists-filled.ts';
import { searchConfigured } from './rules/search-configured.ts';
import { searchInPrompt } from './rules/search-in-prompt.ts';

const FORMAT = 'responder_packet';

export const packet: Kind = {
  name: PACKET_KIND,
  label: 'Responder packet',
  pluralLabel: 'Packets',
  version: 1,
  schemas: PACKET_SCHEMAS,
  idPointer: '/packet_id',
  statusPointer: '/review_status',
  columns: TURN_COLUMNS,
  rules: [
    nonBlank,
    refExists(FORMAT),
    laneModeMatch,
    promptRawStateMarker,
    promptHiddenMarker,
    promptHasContext,
    repoAccessMatch,
    researchListsFilled,
    searchConfigured,
    searchInPrompt,
  ],
  refs: (value) => refsOf(value, FORMAT),
  excerpt: (value) => asText(valueAt(value, '/visible_context/observed_event/observable_action')),
  searchText: (value) => [value.packet_prompt_text, value.review].flatMap(stringsIn).join('\n'),
};
