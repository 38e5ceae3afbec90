import { jsonLines } from './fixtures.ts';

export const QUALITY = { id: 'quality', label: 'Quality', type: 'rating', min: 1, max: 5 };
export const TONE = {
  id: 'tone',
  label: 'Tone',
  type: 'choice',
  options: ['warm', 'flat', 'rude'],
};

export const rubricFile = (questions, more = {}) =>
  JSON.stringify({ winnow_rubric: 1, name: 'support', questions, ...more });

export const rowNamed = (id, more = {}) => ({
  id,
  prompt: `Q ${id}`,
  completion: `A ${id}`,
  ...more,
});

/** Has the chat rows a, b and c, and a rubric beside them. */
export const withRubric = (
  questions,
  more = {},
  rows = ['a', 'b', 'c'].map((id) => rowNamed(id)),
) => ({
  'rows.jsonl': jsonLines(rows),
  'support.rubric.json': rubricFile(questions, more),
});

export const answering = (values, more = {}) => ({
  answers: Object.entries(values).map(([question, value]) => ({ question, value })),
  ...more,
});

export const FAULTS = { id: 'faults', type: 'several-choices', options: ['long', 'wrong'] };

/** Takes a column of all records as the answers of a judge, or of whoever `more.answerer` is. */
export const takeAnswers = (corpus, question, column, more = {}) =>
  corpus.run('takeColumnAnswers', {
    selection: { query: '' },
    question,
    column,
    answerer: { role: 'judge', name: 'model' },
    ...more,
  });

export const asPerson = (name, role = 'person') => ({ answerer: { role, name } });
