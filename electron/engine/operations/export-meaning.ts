// What the local model adds to an export: the records that rephrase an evaluation item, and what to say of its work.
import type { ExportRecipe } from '#shared/training.ts';
import { countOf } from '#shared/wording.ts';
import type { Candidates } from '../export/candidates.ts';
import { RephrasedItems } from '../export/rephrased.ts';
import type { Job } from '../job.ts';
import { chosenModel } from '../model/model.ts';
import { Embedder } from '../records/embedder.ts';
import type { Store } from '../store/store.ts';
import { ignoreModelFailure } from './meaning.ts';

export interface MeaningOfExport {
  /** Gives the place of the evaluation item that a record rephrases, by the record's key. */
  rephrased: Map<number, string>;
  /** The card says this. */
  statement: string;
  /** The user has chosen a model, and must hear that it did not run. */
  caveats: string[];
}

interface Selection {
  keys: number[];
  /** These are used up, since they count what they are asked for. */
  candidates: Candidates;
}

async function findRephrased(
  paths: string[],
  { keys, candidates }: Selection,
  embedder: Embedder,
  onRecord: () => void,
): Promise<Map<number, string>> {
  const items = await RephrasedItems.read(paths, embedder);
  const found = new Map<number, string>();
  for (const key of keys) {
    const candidate = candidates.at(key);
    const place = 'excluded' in candidate ? undefined : await items.itemAskedIn(candidate.example);
    if (place !== undefined) found.set(key, place);
    onRecord();
    await embedder.giveWay();
  }
  return found;
}

const DAMAGED = 'Meaning was not checked in full, because the local model is damaged.';

export async function meaningOfExport(
  store: Store,
  { evaluationFiles }: ExportRecipe,
  selection: Selection,
  job: Job,
): Promise<MeaningOfExport> {
  const choice = chosenModel();
  const none = new Map<number, string>();
  if (!choice) {
    const statement = 'Meaning was not checked, because no local model was chosen.';
    return { rephrased: none, statement, caveats: [] };
  }
  const damaged = { rephrased: none, statement: '', caveats: [DAMAGED] };
  if (!choice.model) return damaged;
  const ofLeaks = `Where hidden text applied, answers in English were compared with it in meaning, by the model ${choice.name}.`;
  if (evaluationFiles.length === 0) return { rephrased: none, statement: ofLeaks, caveats: [] };

  const progress = {
    label: 'Looking for rephrased questions',
    done: 0,
    total: selection.keys.length,
  };
  const embedder = new Embedder(store, choice.model, job, progress);
  const rephrased = await findRephrased(evaluationFiles, selection, embedder, () => {
    progress.done += 1;
  }).catch(ignoreModelFailure);
  if (!rephrased) return damaged;
  const statement = `${ofLeaks} Questions in English were compared in meaning with the evaluation files, which left out ${countOf(rephrased.size, 'more record')}.`;
  return { rephrased, statement, caveats: [] };
}
