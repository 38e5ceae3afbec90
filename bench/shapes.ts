// The corpora on which growth is measured. Most are awkward: many rows have something in common.
import { randomBytes } from 'node:crypto';
import { createWriteStream, renameSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Engine } from '../electron/engine/engine.ts';
import { BY_ID } from '../shared/queue.ts';
import { buildCorpus, buildFiles, randomNumbers, sentenceMaker, writeRows } from './corpus.ts';

export interface Shape {
  /** This is the smaller size, unless another is asked for. */
  size: number;
  kind: string;
  /** Its rows have the ids from 0 on, and a rubric asks for their `quality`. */
  hasRubric?: boolean;
  /** Gives the path to import. */
  build(root: string, size: number): string;
  /** Changes the workspace after the import. It is not timed. */
  prepare?(workspace: string, size: number): Promise<void>;
}

const sentence = sentenceMaker();
const question = (): string => `${sentence(20)}?`;
const answer = (): string => `${sentence(40)}.`;
const [QUESTION, ANSWER] = [question(), answer()];
const SHORT_CAPTURES = { isShort: true, isFirstTurn: true };
/** An answer has about this many characters. */
const ANSWER_LENGTH = 200;
const EXCHANGES_PER_CONVERSATION = 20;
const JPEG_START = Buffer.from('ffd8ffe0', 'hex');
const PHOTOGRAPH_BYTES = 1_000_000;

const random = randomNumbers();
const PROSE = { words: 100, vocabulary: 20_000 };

/** As in real text, the nth commonest word is about 1/n times as frequent as the commonest. */
export function prose(words = PROSE.words): string {
  const word = (): string => `w${Math.floor(PROSE.vocabulary ** random())}`;
  return Array.from({ length: words }, word).join(' ');
}

/** Only its first bytes are a picture's. The rest packs as badly as a real one does. */
function photograph(): string {
  const bytes = Buffer.concat([JPEG_START, randomBytes(PHOTOGRAPH_BYTES)]);
  return `data:image/jpeg;base64,${bytes.toString('base64')}`;
}

function chat(makeRow: (index: number) => object): Shape {
  const build: Shape['build'] = (root, size) => writeRows(join(root, 'rows.jsonl'), size, makeRow);
  return { size: 2000, kind: 'chat', build };
}

export const RUBRIC = {
  winnow_rubric: 1,
  name: 'benchmark',
  questions: [{ id: 'quality', type: 'rating', min: 1, max: 5 }],
};

function chatWithRubric(makeRow: (index: number) => object): Shape {
  const rows = chat((id) => ({ id, ...makeRow(id) }));
  const build: Shape['build'] = (root, size) => {
    rows.build(root, size);
    writeFileSync(join(root, 'benchmark.rubric.json'), JSON.stringify(RUBRIC));
    return root;
  };
  return { ...rows, hasRubric: true, build };
}

/** Each prompt has two answers, so that some make a pair once one of them is rejected. */
function rowsInPairs(): (index: number) => object {
  let prompt = '';
  return (index) => {
    if (index % 2 === 0) prompt = question();
    return { prompt, completion: answer() };
  };
}

/** Each conversation has a row for each of its answers, with all that came before. */
function rowsForEachTurn(): (index: number) => object {
  let earlier: string[][] = [];
  return (index) => {
    const history = index % EXCHANGES_PER_CONVERSATION === 0 ? [] : earlier;
    const [instruction, output] = [question(), answer()];
    earlier = [...history, [instruction, output]];
    return { instruction, output, history };
  };
}

/** Rewrites the rows of a chat shape, which may be too large for one string. */
export async function changeEveryPrompt(root: string): Promise<void> {
  const [path, changed] = [join(root, 'rows.jsonl'), join(root, 'changed')];
  async function* changedLines(): AsyncGenerator<string> {
    await using file = await open(path);
    for await (const line of file.readLines()) yield `${line.replace('?"', ', please?"')}\n`;
  }
  await pipeline(changedLines, createWriteStream(changed));
  renameSync(changed, path);
}

async function addRevisions(workspace: string, revisions: number): Promise<void> {
  using engine = new Engine(workspace);
  const list = { selection: { query: 'kind:responder-output' }, sort: BY_ID, limit: 1 };
  const [{ key = 0 } = {}] = await engine.run('listRecords', list);
  for (let count = 1; count < revisions; count += 1) {
    const { revision } = await engine.run('getRecord', { key });
    const change = { status: count % 2 === 0 ? 'rejected' : 'accepted' } as const;
    await engine.run('review', { key, revision, change }, { author: 'benchmark' });
  }
}

export const SHAPES: Record<string, Shape> = {
  captures: {
    size: 2000,
    kind: 'responder-output',
    build: (root, size) => buildCorpus(root, size, SHORT_CAPTURES),
  },
  chat: chatWithRubric(rowsInPairs()),
  'one-prompt': chatWithRubric(() => ({ prompt: QUESTION, completion: answer() })),
  'one-answer': chatWithRubric(() => ({ prompt: question(), completion: ANSWER })),
  /** Its long questions have rare words, which the sample's small vocabulary lacks. */
  'one-label': chatWithRubric(() => ({ prompt: `${prose()}?`, completion: 'No' })),
  'one-question': chatWithRubric(() => ({ prompt: QUESTION, completion: 'No', passage: prose() })),
  /** Its conversations begin with the same exchange, as those with worked examples do. */
  'one-opening': chatWithRubric(() => ({
    instruction: question(),
    output: answer(),
    history: [[QUESTION, ANSWER]],
  })),
  /** Its pairs all turn down the same answer, as they may a stock refusal. */
  'one-worse-answer': {
    ...chatWithRubric(() => ({ prompt: question(), chosen: answer(), rejected: ANSWER })),
    kind: 'preference-pair',
  },
  'row-for-each-turn': { ...chatWithRubric(rowsForEachTurn()), size: 1000 },
  identical: chat(() => ({ prompt: QUESTION, completion: ANSWER })),
  'identical-but-for-ids': chatWithRubric(() => ({ prompt: QUESTION, completion: ANSWER })),
  /** Its rows share a review, and yet each needs a verdict of its own. */
  'identical-but-for-weights': {
    ...chatWithRubric((index) => ({ prompt: QUESTION, completion: ANSWER, weight: 1 + index })),
    size: 200,
  },
  /** Its size is in kilobytes. */
  'huge-record': {
    size: 1000,
    kind: 'chat',
    build: (root, size) =>
      writeRows(join(root, 'rows.jsonl'), 1, () => ({
        prompt: QUESTION,
        completion: Array.from({ length: (size * 1000) / ANSWER_LENGTH }, answer).join(' '),
      })),
  },
  /** Each row holds a picture of its own. */
  photographs: {
    ...chatWithRubric(() => ({
      prompt: `<image>${question()}`,
      completion: answer(),
      images: [photograph()],
    })),
    size: 50,
  },
  'small-files': {
    size: 10_000,
    kind: 'responder-output',
    build: (root, size) => buildFiles(root, size, SHORT_CAPTURES),
  },
  /** Its size is the number of revisions of its one capture. */
  revisions: {
    size: 100,
    kind: 'responder-output',
    build: (root) => buildCorpus(root, 1, SHORT_CAPTURES),
    prepare: addRevisions,
  },
};
