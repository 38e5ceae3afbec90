// Scans a capture for each of the six leaks.

import { valueAt } from '#shared/json/pointer.ts';
import { asText, asTexts, type JsonObject, stringsIn } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { countOf } from '#shared/wording.ts';
import { Comparison } from '../../../evidence/comparison.ts';
import { findHits } from '../../../evidence/detectors/index.ts';
import type {
  CheckResult,
  Compared,
  EvidenceFormat,
  FoundHit,
  ScanContext,
  ScannedText,
} from '../../../evidence/format.ts';
import { refKey } from '../../../files/paths.ts';
import { packetOf } from '../answer.ts';
import { SEARCH_MODE } from '../format.ts';
import { HIDDEN_FLAGS, LEAK_FLAGS, OMNISCIENCE, PARROTING, RAW_STATE } from '../vocabulary.ts';
import { answerTexts } from './answer-texts.ts';
import { ANSWER_MARKERS, markersIn, scoresIn, variableNamesIn } from './markers.ts';
import { type Prompt, promptFrom, recitalIn } from './recital.ts';
import { type SceneSetting, settingOf } from './setting.ts';

interface PartialScan {
  found: FoundHit[];
  checks: Record<string, CheckResult>;
  compared?: Compared;
}

const SPEECH = '/parsed_output/spoken_text';
const ACTION = '/parsed_output/visible_action';
const OWN_RECORD = /"schema_version"\s*:\s*"ghostlight\./;
const NO_PROMPT: CheckResult = {
  isChecked: false,
  isIncomplete: true,
  reason: 'The packet cannot be read, so there is no telling what the responder saw.',
};
const NO_SPEECH: CheckResult = {
  isChecked: false,
  reason: 'The answer has no spoken_text to compare.',
};

const PERCEPTION_FACTS: [label: string, pointer: string][] = [
  ['Observed', '/visible_context/observed_event/observable_action'],
  ['Could perceive', '/visible_context/observed_event/visibility_notes'],
  ['Objects in view', '/visible_context/observed_event/visible_object_refs'],
  ['Did not have', '/hidden_context_audit/known_absences'],
  ['Must not infer', '/hidden_context_audit/forbidden_inference_classes'],
];

function perception(packet: JsonObject): CheckResult {
  const facts = PERCEPTION_FACTS.map(([label, pointer]) => ({
    label,
    items: stringsIn(valueAt(packet, pointer)),
  }));
  const filled = facts.filter(({ items }) => items.length > 0);
  return { isChecked: false, reason: 'Only a person can judge this.', facts: filled };
}

/** In search mode, the lore that the responder read counts as seen. Claiming a secret file does not. */
function loreSeen(
  capture: JsonObject,
  { readText }: ScanContext,
  { isBackstage }: SceneSetting,
): { texts: string[]; caveats: string[] } {
  const searches = valueAt(capture, '/lore_access/mode') === SEARCH_MODE;
  const refs = (searches ? ['consulted_refs', 'followed_refs'] : []).flatMap((key) =>
    asTexts(valueAt(capture, `/lore_access/${key}`)),
  );
  const files = [...new Set(refs)].map((ref) => ({ ref, text: readText(ref) }));
  const secret = files.filter(({ ref, text = '' }) => isBackstage(ref) || OWN_RECORD.test(text));
  const lore = files.filter((file) => !secret.includes(file));
  const unread = lore.filter(({ text }) => text === undefined).length;
  const caveats = secret.map(
    ({ ref }) => `It says that it read ${ref}, which is not lore and still counts as hidden.`,
  );
  if (unread > 0)
    caveats.push(`${countOf(unread, 'lore file')} that it read could not be subtracted.`);
  return { texts: lore.flatMap(({ text }) => text ?? []), caveats };
}

function againstHidden(
  capture: JsonObject,
  prompt: Prompt,
  texts: ScannedText[],
  scanContext: ScanContext,
): PartialScan {
  const declared = asTexts(valueAt(capture, '/isolation/hidden_context_refs'));
  const setting = settingOf(capture, asText(capture.packet_ref), declared, scanContext);
  const { texts: lore, caveats } = loreSeen(capture, scanContext, setting);
  const shown = [prompt, ...lore.map((text) => ({ text }))];
  const responder = asText(capture.responder_agent_id);
  const comparison = new Comparison(setting.hiddenTexts, shown, { responder, turn: setting.turn });
  const counts = comparison.counts();
  const checks = HIDDEN_FLAGS.map(({ id }) => [
    id,
    setting.check(id, counts.get(id) ?? 0, caveats),
  ]);
  const compared = { texts, comparison };
  return { found: findHits(texts, comparison), checks: Object.fromEntries(checks), compared };
}

function markerFindings(texts: ScannedText[]): PartialScan {
  const found = texts.flatMap((text) => [
    ...markersIn(text, ANSWER_MARKERS),
    ...scoresIn(text),
    ...(text.pointer === SPEECH || text.pointer === ACTION ? variableNamesIn(text) : []),
  ]);
  const isChecked = texts.some(({ pointer }) => pointer === SPEECH);
  const reason = isChecked
    ? 'Looked for state variables and scores, and for snake_case words in the speech and action.'
    : 'The answer has no spoken_text, so only scores and known state variables were looked for.';
  return { found, checks: { [RAW_STATE]: { isChecked, reason } } };
}

function parroting(capture: JsonObject, prompt: Prompt, texts: ScannedText[]): PartialScan {
  const speech = texts.find(({ pointer }) => pointer === SPEECH);
  if (!speech) return { found: [], checks: { [PARROTING]: NO_SPEECH } };
  const { found, ...checked } = recitalIn(speech, prompt, refKey(asText(capture.packet_ref)));
  return { found, checks: { [PARROTING]: checked } };
}

const shownBy = new WeakMap<JsonObject, { prompt: Prompt; perception: CheckResult }>();

export const captureEvidence: EvidenceFormat = {
  hiddenFlags: HIDDEN_FLAGS,
  texts: answerTexts,
  promptRef: (capture) => asText(capture.packet_ref),
  scan(capture, scanContext) {
    const texts = answerTexts(capture);
    const packet = packetOf(capture, scanContext.follow);
    const shown =
      packet &&
      memoised(shownBy, packet, () => ({
        prompt: promptFrom(asText(packet.packet_prompt_text)),
        perception: perception(packet),
      }));
    const parts = [markerFindings(texts)];
    if (shown?.prompt.text) {
      const { prompt } = shown;
      parts.push(
        againstHidden(capture, prompt, texts, scanContext),
        parroting(capture, prompt, texts),
        { found: [], checks: { [OMNISCIENCE]: shown.perception } },
      );
    }
    return {
      found: parts.flatMap(({ found }) => found),
      compared: parts.find(({ compared }) => compared)?.compared,
      checks: LEAK_FLAGS.map((flag) => ({
        ...flag,
        ...(parts.find(({ checks }) => checks[flag.id])?.checks[flag.id] ?? NO_PROMPT),
      })),
    };
  },
};
