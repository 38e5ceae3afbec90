import type { Command } from 'commander';
import type { ModelInfo } from '#shared/model.ts';
import { printResult, run } from '../context.ts';

const NONE = 'No local model is chosen, so meaning is not checked. "winnow model fetch" adds one.';

function printModel(model: ModelInfo | null): Promise<void> {
  if (!model) return printResult(null, [NONE]);
  const { name, folder, problem } = model;
  const damage = problem ? [`It is damaged, so meaning is not checked: ${problem}.`] : [];
  return printResult(model, [`${name}, in ${folder}`, ...damage]);
}

export function addModel(program: Command): void {
  const model = program
    .command('model')
    .description('show or choose the optional local model, which compares sentences in meaning');
  model
    .command('show', { isDefault: true })
    .description('show the chosen model')
    .action(async () => await printModel(await run('readModel', {})));
  model
    .command('fetch')
    .description('download the default model from Hugging Face, and choose it')
    .action(async () => await printModel(await run('fetchModel', {})));
  model
    .command('use')
    .description('choose a model that is already on this machine')
    .argument('<folder>', 'it holds tokenizer.json and an ONNX file')
    .action(async (folder: string) => await printModel(await run('useModel', { folder })));
  model
    .command('off')
    .description('stop using the model, and leave its files')
    .action(async () => {
      await run('dropModel', {});
      await printModel(null);
    });
}
