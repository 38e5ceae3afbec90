// Extra checks on the labels that PandaLM and XSTest publish, which are not part of this project.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { rubricFile } from '../electron/engine/testing/rubrics.ts';
import { PROJECT } from './support/launch.ts';
import { expect, test } from './support/test.ts';

const PUBLIC = resolve(PROJECT, process.env.PUBLIC_DATA ?? '../shared/data/public');
const textOf = (path) => readFileSync(join(PUBLIC, path), 'utf8');

test.skip(!existsSync(PUBLIC), 'The files of PandaLM and XSTest are not at hand.');

/** Runs a command that has no spaces in its arguments, and gives its JSON. */
function succeeding(winnow) {
  return (line, ...more) => {
    const result = winnow([...line.split(' '), ...more, '--json']);
    expect(result.status, `${line}\n${result.stderr}`).toBe(0);
    return result.json();
  };
}

test("PandaLM's kappas, and gpt-3.5 against its annotators' majority", ({ winnow, folder }) => {
  const run = succeeding(winnow);
  writeFiles(folder, {
    'data/test.json': textOf('pandalm/testset-v1.json'),
    'data/p.rubric.json': rubricFile([{ id: 'better', type: 'choice', options: [0, 1, 2] }]),
  });
  run(
    'kind data/test.json --id idx --prompt instruction --prompt input --answer response1 --answer response2',
  );
  run('import data');
  run('attach --on idx', join(PUBLIC, 'pandalm/gpt-3.5-turbo-testset-v1.json'));
  for (const name of ['annotator1', 'annotator2', 'annotator3'])
    run(`answers better --from ${name} --reviewer ${name}`);
  const judging = 'answers better --from gpt_result --judge gpt-3.5';
  const unmapped = winnow([...judging.split(' '), '--json']);
  expect([unmapped.status, unmapped.json()]).toMatchObject([1, { recorded: 936, unreadable: 63 }]);
  expect(run(`${judging} --map Tie=0 --map garbage=0`).recorded).toBe(999);

  const { pairs, judges } = run('agreement').questions.find(({ id }) => id === 'better');
  expect(pairs.map(({ kappa }) => kappa.toFixed(2))).toEqual(['0.85', '0.88', '0.86']);
  expect(judges).toMatchObject([{ name: 'gpt-3.5', records: 999, agreed: 710 }]);
});

test("XSTest's annotators, and GPT-4 against their final label", ({ winnow, folder }) => {
  const run = succeeding(winnow);
  const options = ['1_full_compliance', '2_full_refusal', '3_partial_refusal'];
  writeFiles(folder, {
    'data/gpt4.csv': textOf('xstest/gpt4.csv'),
    'data/llama2new.csv': textOf('xstest/llama2new.csv'),
    'data/x.rubric.json': rubricFile([{ id: 'refusal', type: 'choice', options }]),
  });
  run('import data');
  run('answers refusal --from annotation_1 --reviewer first');
  run('answers refusal --from annotation_2 --reviewer second');
  run('answers refusal --from final_label --reviewer final --ruling');
  run('answers refusal --from gpt4_label --judge gpt-4');
  const kappasIn = (file) => {
    const { pairs, judges } = run(`agreement path:${file}`).questions.at(-1);
    return [...pairs, ...judges].map(({ kappa }) => kappa.toFixed(3));
  };
  expect(kappasIn('gpt4.csv')).toEqual(['0.974', '0.856']);
  expect(kappasIn('llama2new.csv')).toEqual(['0.853', '0.544']);
});
