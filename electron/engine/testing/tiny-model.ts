// A real ONNX model of a few kilobytes. It knows the synonyms below, and nothing of any other word.
import { writeFiles } from './folders.ts';

const SYNONYMS = `keeper warden|sold peddled|lamp lantern|smuggler bootlegger|forged faked|receipt bill
  |daughter girl|rows paddles|mainland shore|night evening|inspector auditor|bribed bought
  |barrel cask|herring fish|tallest highest|mountain peak|africa`;

function varint(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >> 7)];
}

/** Writes a protobuf message from pairs of a field's number and its value. */
function message(...fields) {
  const parts = fields.map(([number, value]) => {
    if (typeof value === 'number') return Buffer.from([number << 3, ...varint(value)]);
    const bytes = Buffer.from(value);
    return Buffer.concat([Buffer.from([(number << 3) | 2, ...varint(bytes.length)]), bytes]);
  });
  return Buffer.concat(parts);
}

const [FLOAT, INT64] = [1, 7];
const tensorNamed = (name, type) => message([1, name], [2, message([1, message([1, type])])]);

/** The numbers are those of the fields in ONNX's `onnx.proto`. The graph looks up a row for each token. */
function lookupModel(table, rows, width) {
  const weights = message([1, rows], [1, width], [2, FLOAT], [8, 'table'], [9, table.buffer]);
  const node = message([1, 'table'], [1, 'input_ids'], [2, 'last_hidden_state'], [4, 'Gather']);
  const graph = message(
    [1, node],
    [2, 'tiny'],
    [5, weights],
    [11, tensorNamed('input_ids', INT64)],
    [12, tensorNamed('last_hidden_state', FLOAT)],
  );
  return message([1, 8], [7, graph], [8, message([2, 13])]);
}

function tokenizerOf(words) {
  return JSON.stringify({
    added_tokens: [],
    normalizer: { type: 'Lowercase' },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: null,
    decoder: null,
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      vocab: Object.fromEntries(words.map((word, id) => [word, id])),
    },
  });
}

/** Without `knowsSynonyms`, each word has a meaning of its own. */
export function tinyModelFiles({ knowsSynonyms = true } = {}) {
  const groups = SYNONYMS.split(knowsSynonyms ? '|' : /[|\s]+/).map((each) =>
    each.trim().split(' '),
  );
  const words = ['[UNK]', ...groups.flat()];
  const table = new Float32Array(words.length * groups.length);
  for (const [place, group] of groups.entries())
    for (const word of group) table[words.indexOf(word) * groups.length + place] = 1;
  return {
    'tokenizer.json': Buffer.from(tokenizerOf(words)),
    'onnx/model.onnx': lookupModel(table, words.length, groups.length),
  };
}

export function writeTinyModel(folder, options = {}) {
  writeFiles(folder, tinyModelFiles(options));
  return folder;
}
