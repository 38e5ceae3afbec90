// Adds to a scan what the local model found in the record, and says whether that is up to date.
import type { MeaningCheck } from '#shared/model.ts';
import { isPointedOutBy } from '../evidence/detectors/index.ts';
import type { Compared, FoundHit } from '../evidence/format.ts';
import { hashOfInputs, hitsOf, MEANING_VERSION } from '../evidence/meaning/matches.ts';
import { isMostlyEnglish } from '../evidence/meaning/sentences.ts';
import { chosenModel, type ModelChoice } from '../model/model.ts';
import type { Store } from '../store/store.ts';

const SCANNED_WITH = 'scanned with model';
const NO_MODEL = '';

const notChecked = (state: MeaningCheck['state'], cause: string): MeaningCheck => ({
  state,
  reason: `Meaning was not checked: ${cause}.`,
});

/** `isCurrent` tells whether the model has read these very texts. */
function meaningCheck(
  choice: ModelChoice | undefined,
  compared: Compared,
  isCurrent: boolean,
): MeaningCheck {
  if (!choice) return notChecked('no-model', 'no local model is chosen');
  if (!choice.model) return notChecked('damaged', 'the local model is damaged');
  if (!isCurrent) return notChecked('waiting', 'the model has not read this record yet');
  if (!isMostlyEnglish(compared))
    return notChecked(
      'other-language',
      'most of the text is not English, which is all that the model reads',
    );
  return { state: 'checked', reason: `Meaning was checked with ${choice.name}.` };
}

/**
 * A match stays until a model has read the record again, so that a model which is dropped or damaged
 * releases no record that nobody has decided on.
 */
export function meaningIn(
  store: Store,
  key: number,
  choice: ModelChoice | undefined,
  compared: Compared,
  found: FoundHit[],
): { check: MeaningCheck; hits: FoundHit[] } | undefined {
  if (compared.isPrompt) return undefined;
  const { inputs, matches = [] } = store.meanings.get(key) ?? {};
  const model = choice?.model;
  const isCurrent = model !== undefined && inputs === hashOfInputs(compared, model.id);
  const hits = hitsOf(matches, compared).filter((hit) => !isPointedOutBy(found, hit));
  return { check: meaningCheck(choice, compared, isCurrent), hits };
}

/** Tells whether the choice has changed. Every record is then scanned again, which queues it for the model. */
export function noticeModel(store: Store): boolean {
  const choice = chosenModel();
  const usable = choice?.model ? `${MEANING_VERSION} ${choice.model.id}` : 'damaged';
  const now = choice ? usable : NO_MODEL;
  if (now === (store.setting(SCANNED_WITH) ?? NO_MODEL)) return false;
  store.transaction(() => {
    store.saveSetting(SCANNED_WITH, now);
    store.meanings.dequeueAll();
    if (choice) store.scans.queueAll();
    else store.vectors.erase();
  });
  return true;
}
