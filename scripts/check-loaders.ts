// Exports every format and container, and has the real `datasets` loader and DuckDB read them back.
import { cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SAMPLE, sentenceMaker } from '../bench/corpus.ts';
import { scratchFolder, winnow } from '../bench/harness.ts';
import { FORMATS } from '../electron/engine/export/formats/index.ts';
import { original } from '../electron/engine/export/formats/original.ts';
import { applyJsonEdits } from '../shared/json/edit.ts';
import { accepted, pairsOf, runsOf } from './checked-conversations.ts';
import { run, stop } from './setup/run.ts';

const PROMPTS = 1500;
/** The loader infers types from this much of the first split. */
const INFERRED_BYTES = 10 * 1024 * 1024;
/** What trips loaders up: line separators, escapes, numbers in text, and a timestamp. */
const AWKWARD = '漏洩 déjà 🦊 \u2028 \u0085 \u0000 "123" \\n 1e-12 2026-01-01T00:00:00 \t';

function findPython(): string {
  if (process.env.DATASETS_PYTHON) return process.env.DATASETS_PYTHON;
  const home = join(homedir(), '.cache/winnow/datasets');
  const python = join(home, 'bin/python');
  if (
    !existsSync(python) &&
    !run('micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      home,
      '-c',
      'conda-forge',
      'datasets',
      'python-duckdb',
    ])
  )
    stop('This needs micromamba, or DATASETS_PYTHON naming a Python that has datasets and duckdb.');
  return python;
}

/** An accepted and a rejected answer to each prompt. Only the last few have an intervention, so its column fills late. */
function buildCorpus(root: string): void {
  cpSync(join(SAMPLE, 'examples'), join(root, 'examples'), { recursive: true });
  mkdirSync(join(root, 'experiments'));
  const captureText = readFileSync(
    join(SAMPLE, 'experiments/captures/turn-01.capture.json'),
    'utf8',
  );
  const sentence = sentenceMaker();
  const template = JSON.parse(captureText);
  const packet = JSON.parse(readFileSync(join(SAMPLE, template.packet_ref), 'utf8'));
  const rows = Array.from({ length: PROMPTS * 2 }, (_, index) => {
    const number = Math.floor(index / 2);
    const isGood = index % 2 === 0;
    const packet_ref = `examples/packet-${number}.json`;
    if (isGood)
      writeFileSync(
        join(root, packet_ref),
        JSON.stringify({
          ...packet,
          packet_id: `packet-${number}`,
          // Among the prompt's instructions, these words would make every answer a parroting match.
          packet_prompt_text: packet.packet_prompt_text.replace(
            '\n\n',
            `\n\n${AWKWARD}${sentence(600)}\r\n`,
          ),
        }),
      );
    const answer = {
      ...template.parsed_output,
      spoken_text: AWKWARD + sentence(700),
      state_update_candidates: ['123', { key: 'k', value: 'v' }],
    };
    const interventions =
      number > PROMPTS - 20
        ? [{ intervention_type: 'normalization', description: 'Trimmed.' }]
        : [];
    const changes = {
      '/capture_id': String(index).padStart(6, '0'),
      '/packet_ref': packet_ref,
      '/raw_output': JSON.stringify(answer),
      '/parsed_output': answer,
      '/review_status': isGood ? 'accepted' : 'rejected',
      '/coordinator_review': {
        ...template.coordinator_review,
        accepted_for_training: isGood,
        failure_labels: isGood ? [] : ['flat'],
        coordinator_interventions: interventions,
      },
    };
    return JSON.stringify(
      JSON.parse(
        applyJsonEdits(
          captureText,
          Object.entries(changes).map(([set, value]) => ({ set, value })),
        ),
      ),
    );
  });
  writeFileSync(join(root, 'experiments/captures.jsonl'), `${rows.join('\n')}\n`);
}

const python = findPython();
using scratch = scratchFolder();
const root = join(scratch.path, 'corpus');
const workspace = join(scratch.path, 'check.winnow');
buildCorpus(root);
winnow(workspace, 'import', root);

const forCaptures = FORMATS.filter((format) => format !== original);
const pairs = forCaptures.flatMap(({ id, isBare }) => {
  const exportTo = (name: string, ...flags: string[]): string => {
    const folder = join(scratch.path, name);
    winnow(
      workspace,
      'export',
      folder,
      '--format',
      id,
      '--include-draft',
      '--split',
      'train=0.9,validation=0.1',
      ...flags,
    );
    return folder;
  };
  const lines = exportTo(id);
  if (statSync(join(lines, 'data/train.jsonl')).size <= INFERRED_BYTES)
    stop(`The first split of ${id} is too small to show anything.`);
  return [lines, lines, ...(isBare ? [] : [exportTo(`${id}-parquet`, '--parquet'), lines])];
});
const HALVES = ['--split', 'train=0.5,validation=0.5'];

/** Exports bare dates, each time to a folder of the same name, which the loader's cache must not confuse. */
function exportDates(name: string, year: number): string[] {
  const rows = Array.from({ length: 28 }, (_, index) => ({
    prompt: `What is the date of day ${index + 1}?`,
    completion: `${year}-03-${String(index + 1).padStart(2, '0')}`,
  }));
  const folder = accepted(scratch.path, name, rows)(join(name, 'dates'), ...HALVES);
  return [folder, folder];
}

/** Exports rows that are more than text, each as JSON Lines and, where the format allows, as Parquet. */
function exportWhole(name: string, rows: object[], recipes: string[][]): string[] {
  const exportTo = accepted(scratch.path, name, rows);
  return recipes.flatMap(([format = '', ...flags], index) => {
    const folder = `${name}-${index}-${format}`;
    const all = ['--format', format, ...flags, ...HALVES];
    const lines = exportTo(folder, ...all);
    if (FORMATS.find(({ id }) => id === format)?.isBare) return [lines, lines];
    return [lines, lines, exportTo(`${folder}-parquet`, ...all, '--parquet'), lines];
  });
}

const runs = runsOf(40, AWKWARD).map((row, index) => ({
  ...row,
  row_id: JSON.rawJSON(String(9007199254740993n + BigInt(index))),
  score: index % 3 === 0 ? undefined : 0.1234567890123 + index,
  note: index % 2 === 0 ? '123' : { at: 0.3 },
  images: index === 7 ? ['data:image/png;base64,iVBORw0KGgo='] : undefined,
}));
const keeping = ['row_id', 'score', 'note'].flatMap((key) => ['--keep', key]);
const alpaca = Array.from({ length: 20 }, (_, index) => ({
  instruction: `Count to ${index}.`,
  output: `${index} ${index === 0 ? AWKWARD : ''}`,
  history: [['Ready?', 'Yes.']],
  score: 0.1234567890123 + index,
}));
pairs.push(
  ...exportDates('first', 2024),
  ...exportDates('second', 2025),
  ...exportWhole('runs', runs, [
    ['messages'],
    ['messages', ...keeping],
    ['prompt-completion'],
    ['unpaired'],
  ]),
  ...exportWhole('pairs', pairsOf(8), [['preference']]),
  ...exportWhole('alpaca', alpaca, [['original']]),
);

const env = {
  ...process.env,
  HF_HUB_OFFLINE: '1',
  HF_HOME: join(scratch.path, 'cache'),
  HF_DATASETS_DISABLE_PROGRESS_BARS: '1',
};
process.exitCode = run(python, [join(import.meta.dirname, 'check-loaders.py'), ...pairs], { env })
  ? 0
  : 1;
