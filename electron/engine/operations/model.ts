// Choosing the local model, which holds for every workspace on this machine.
import { DEFAULT_MODEL, type ModelInfo } from '#shared/model.ts';
import { realFolder } from '../files/paths.ts';
import type { Job } from '../job.ts';
import { downloadModel } from '../model/download.ts';
import { chosenModel, dropChoice, modelIn, saveChoice } from '../model/model.ts';
import { embed } from '../model/thread.ts';
import { type Handlers, inWorkspace } from './handler.ts';
import { isMeaningPaused, MEANING_PAUSED } from './meaning.ts';

/** The model is tried first, so that one which cannot run never replaces one that can. */
async function choose(folder: string, job: Job): Promise<ModelInfo> {
  const model = await modelIn(folder, job);
  await embed(model, [['Does this model run?']]);
  job.report();
  await saveChoice(model);
  return { name: model.name, folder };
}

/** These need no workspace. */
export const modelHandlers: Handlers<'readModel' | 'fetchModel' | 'useModel' | 'dropModel'> = {
  readModel() {
    const choice = chosenModel();
    return choice ? { name: choice.name, folder: choice.folder, problem: choice.problem } : null;
  },
  fetchModel: async (_file, _request, { job }) =>
    await choose(await downloadModel(DEFAULT_MODEL, job), job),
  useModel: async (_file, { folder }, { job }) => await choose(realFolder(folder), job),
  dropModel: dropChoice,
};

export const meaningProgressHandlers = inWorkspace({
  readMeaningProgress: ({ store }) => ({
    waiting: chosenModel()?.model ? store.meanings.countWaiting() : 0,
    isPaused: isMeaningPaused(store),
  }),
  pauseMeaning: ({ store }, { isPaused }) =>
    store.saveSetting(MEANING_PAUSED, isPaused ? 'yes' : 'no'),
});
