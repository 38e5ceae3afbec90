// Scans a packet for hidden text and raw state that reached its prompt.
import { valueAt } from '#shared/json/pointer.ts';
import { asText, asTexts, type JsonObject } from '#shared/json/value.ts';
import { Comparison } from '../../../evidence/comparison.ts';
import { findHits } from '../../../evidence/detectors/index.ts';
import type { EvidenceFormat, ScannedText } from '../../../evidence/format.ts';
import {
  AUTHOR_ONLY,
  FUTURE_BRANCH,
  HIDDEN_FLAGS,
  LEAK_FLAGS,
  PRIVATE_STATE,
  RAW_STATE,
} from '../vocabulary.ts';
import { markersIn, PROMPT_MARKERS, scoresIn } from './markers.ts';
import { settingOf } from './setting.ts';

const HELP: Record<string, string> = {
  [PRIVATE_STATE]: "Shows another character's inner life",
  [AUTHOR_ONLY]: 'Shows backstage knowledge',
  [FUTURE_BRANCH]: 'Shows later or alternative events',
  [RAW_STATE]: 'Shows state variables or scores',
};

const promptOf = (packet: JsonObject): ScannedText => ({
  pointer: '/packet_prompt_text',
  text: asText(packet.packet_prompt_text),
});

export const packetEvidence: EvidenceFormat = {
  hiddenFlags: HIDDEN_FLAGS,
  texts: (packet) => [promptOf(packet)],
  scan(packet, scanContext) {
    const prompt = promptOf(packet);
    const declared = asTexts(valueAt(packet, '/hidden_context_audit/omitted_context_refs'));
    const { hiddenTexts, turn, check } = settingOf(packet, scanContext.path, declared, scanContext);
    const options = { responder: asText(packet.responder_agent_id), turn };
    // A prompt is right to show its character's own state and what has happened in the open.
    const knowable = new Comparison(hiddenTexts, [], options).knowable();
    const comparison = new Comparison(hiddenTexts, knowable, { ...options, rareWords: 'none' });
    const counts = comparison.counts();
    const rawState = { isChecked: true, reason: 'Looked for state variables and scores.' };
    return {
      compared: { texts: [prompt], comparison, isPrompt: true },
      found: [
        ...findHits([prompt], comparison),
        ...markersIn(prompt, PROMPT_MARKERS),
        ...scoresIn(prompt),
      ],
      checks: LEAK_FLAGS.flatMap(({ id, label }) => {
        const help = HELP[id];
        return help
          ? { id, label, help, ...(id === RAW_STATE ? rawState : check(id, counts.get(id) ?? 0)) }
          : [];
      }),
    };
  },
};
