// Builds a corpus of any size from the sample: the same packets, and distinct answers of about 7 KB.

import { appendFileSync, cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PROJECT } from '../e2e/support/launch.ts';
import { applyJsonEdits } from '../shared/json/edit.ts';

interface Template {
  parsed_output: object;
  isolation: object;
}

export const SAMPLE = join(PROJECT, 'resources/sample');
const CLEAN_UNREVIEWED_TURNS = ['01', '02', '24'];
const ROWS_PER_WRITE = 100;

/** A linear congruential generator, so that every run builds the same corpus. */
export function randomNumbers(): () => number {
  let state = 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Makes sentences from the words of the sample's answers, each as likely as it is there. */
export function sentenceMaker(): (length: number) => string {
  const words = globSync(join(SAMPLE, 'experiments/captures/*.capture.json'))
    .sort()
    .flatMap((path) => JSON.parse(readFileSync(path, 'utf8')).raw_output.match(/\b[a-z]{2,}\b/g));
  const random = randomNumbers();
  return (length) =>
    Array.from({ length }, () => words[Math.floor(random() * words.length)]).join(' ');
}

export interface CorpusOptions {
  isAccepted?: boolean;
  /** About 2 KB a capture, and not 7. */
  isShort?: boolean;
  /** The scene's other turns are not in the corpus, so only its first can be checked for leaks in full. */
  isFirstTurn?: boolean;
  /** Sets its ids apart from another corpus's. */
  name?: string;
}

/** One capture in this many has the rare word and model, for searches that find little. */
const RARE = { every: 20_000, word: 'quillon', model: 'rare-model' };
const NO_EXTRAS = {
  state_update_candidates: [],
  relationship_update_candidates: [],
  unresolved_hooks: [],
};

function captureMaker({
  isAccepted,
  isShort,
  isFirstTurn,
  name = 'take',
}: CorpusOptions): (index: number) => object {
  const texts = CLEAN_UNREVIEWED_TURNS.slice(0, isFirstTurn ? 1 : undefined).map((turn) =>
    readFileSync(join(SAMPLE, `experiments/captures/turn-${turn}.capture.json`), 'utf8'),
  );
  const accepting = [
    { set: '/review_status', value: 'accepted' },
    { set: '/coordinator_review/accepted_for_training', value: true },
  ];
  const templates: Template[] = texts.map((text) =>
    JSON.parse(applyJsonEdits(text, isAccepted ? accepting : [])),
  );
  const sentence = sentenceMaker();
  const passage = (words: number): string => sentence(isShort ? words / 10 : words);
  return (index) => {
    const template = templates[index % templates.length] as Template;
    const isRare = index % RARE.every === RARE.every - 1;
    const answer = {
      ...template.parsed_output,
      ...(isShort && NO_EXTRAS),
      visible_action: passage(110),
      spoken_text: passage(170) + (isRare ? ` ${RARE.word}` : ''),
      private_interpretation: passage(170),
    };
    return {
      ...template,
      capture_id: `${name}-${String(index).padStart(7, '0')}`,
      isolation: { ...template.isolation, ...(isRare && { worker_model_family: RARE.model }) },
      raw_output: JSON.stringify(answer),
      parsed_output: answer,
    };
  };
}

function startCorpus(root: string): string {
  cpSync(join(SAMPLE, 'examples'), join(root, 'examples'), { recursive: true });
  mkdirSync(join(root, 'experiments'));
  return join(root, 'experiments');
}

/** Gives the path of the captures' file. */
export function buildCorpus(root: string, captures: number, options: CorpusOptions = {}): string {
  const file = join(startCorpus(root), 'captures.jsonl');
  return writeRows(file, captures, captureMaker(options));
}

/** Writes a file of JSON Lines, and gives its path. */
export function writeRows(file: string, count: number, make: (index: number) => object): string {
  mkdirSync(dirname(file), { recursive: true });
  for (let from = 0; from < count; from += ROWS_PER_WRITE) {
    const length = Math.min(ROWS_PER_WRITE, count - from);
    const rows = Array.from({ length }, (_, offset) => `${JSON.stringify(make(from + offset))}\n`);
    appendFileSync(file, rows.join(''));
  }
  return file;
}

/** A file for each capture. Gives their folder. */
export function buildFiles(root: string, captures: number, options: CorpusOptions = {}): string {
  const folder = startCorpus(root);
  const make = captureMaker(options);
  for (let index = 0; index < captures; index += 1)
    writeFileSync(join(folder, `${index}.json`), JSON.stringify(make(index), null, 2));
  return folder;
}
