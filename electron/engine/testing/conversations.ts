// Rows of chat data, and a workspace that has accepted them.
import { Corpus } from './corpus.ts';
import { jsonLines } from './fixtures.ts';

export const user = (content, more = {}) => ({ role: 'user', content, ...more });
export const assistant = (content, more = {}) => ({ role: 'assistant', content, ...more });
export const call = (name, written, id = 'c1') => ({
  id,
  type: 'function',
  function: { name, arguments: written },
});

/** These are the first bytes of two PNG files, which is all that the engine looks at. */
export const PICTURES = ['red', 'blue'].map((colour) =>
  Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.from(`\0${colour}`)]),
);
export const inline = (bytes) => `data:image/png;base64,${bytes.toString('base64')}`;

const EVERY_ROW = { query: 'kind:chat OR kind:preference-pair' };

/** `rows` are values, or the text of their file. The first has the id `rows.jsonl:1`. */
export async function holding(rows, files = {}) {
  const text = typeof rows === 'string' ? rows : jsonLines(rows);
  const corpus = await Corpus.imported({ 'rows.jsonl': text, ...files });
  corpus.acceptAll = ({ includesSignals = false } = {}) =>
    corpus.run('reviewInBulk', {
      selection: EVERY_ROW,
      change: { status: 'accepted' },
      includesSignals,
    });
  corpus.exportAs = (format, recipe = {}, name = format) =>
    corpus.export({ ...corpus.run('suggestOrgan', { query: '' }), format, ...recipe }, name);
  return corpus;
}

export async function accepting(rows, files = {}) {
  const corpus = await holding(rows, files);
  await corpus.acceptAll({ includesSignals: true });
  return corpus;
}
