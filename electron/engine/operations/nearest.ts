// Lists the hidden passages that are closest to an answer: by meaning where a model is chosen, and else by stems.
import type { RequestOf } from '#shared/contract.ts';
import type { Nearest } from '#shared/evidence.ts';
import { pairingsByMeaning } from '../evidence/meaning/ranking.ts';
import { isMostlyEnglish } from '../evidence/meaning/sentences.ts';
import { nearestByStems, nearestPassages, type Pairing } from '../evidence/rewording/nearest.ts';
import { Job } from '../job.ts';
import { chosenModel } from '../model/model.ts';
import { Embedder } from '../records/embedder.ts';
import { linkSources } from '../records/evidence.ts';
import { Scanner } from '../records/scanner.ts';
import { linksOf } from '../records/stored-links.ts';
import type { Store } from '../store/store.ts';
import { inWorkspace } from './handler.ts';
import { ignoreModelFailure } from './meaning.ts';

function findNearest(
  store: Store,
  { key, limit, selection, byStems }: RequestOf<'findNearest'>,
  job: Job,
): Nearest | Promise<Nearest> {
  const record = store.records.get(key);
  const compared = new Scanner(store, { saves: false }).comparedIn(record);
  if (!compared) return { isCompared: false, isByMeaning: false, passages: [] };
  const listed = (byMeaning: Pairing[] = []): Nearest => {
    const isByMeaning = byMeaning.length > 0;
    const passages = isByMeaning
      ? nearestPassages(compared, byMeaning, limit)
      : nearestByStems(compared, limit, selection);
    return {
      isCompared: compared.comparison.counts().size > 0,
      isByMeaning,
      passages: linkSources(passages, linksOf(store, record), key),
    };
  };
  const model = byStems ? undefined : chosenModel()?.model;
  if (!model || !isMostlyEnglish(compared)) return listed();
  // The reviewer is waiting, so this stands back for other requests only where it takes long anyway.
  const isUnread = selection === undefined && store.meanings.isWaiting(key);
  const embedder = new Embedder(store, model, isUnread ? job : new Job({ signal: job.signal }));
  return pairingsByMeaning(compared, embedder, selection).catch(ignoreModelFailure).then(listed);
}

export const nearestHandlers = inWorkspace({
  findNearest: ({ store }, request, { job }) => findNearest(store, request, job),
});
