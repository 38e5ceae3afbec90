// Another program may commit between any two statements of an operation that only reads.
import { expect, onTestFinished, test, vi } from 'vitest';
import { Engine } from '../engine.ts';
import { Connection } from '../store/connection.ts';
import { assistant, holding, user } from '../testing/conversations.ts';

/** Gives what `read` gives when `write` runs before its nth query, or nothing if it has fewer. */
function interrupted(read, nth, write) {
  let queries = 0;
  const spies = ['get', 'all', 'column'].map((name) => {
    const query = Connection.prototype[name];
    return vi.spyOn(Connection.prototype, name).mockImplementation(function (...args) {
      queries += 1;
      if (queries === nth) write();
      return query.apply(this, args);
    });
  });
  try {
    const result = read();
    return queries >= nth ? result : undefined;
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** Each call gives the record another verdict, correction and note, through another connection. */
function writerOf(corpus, id) {
  const other = new Engine(corpus.workspacePath);
  onTestFinished(() => other[Symbol.dispose]());
  const { store } = other.workspaceFile.open();
  const { key } = corpus.keyOf(id);
  return () => {
    const { revision } = store.records.get(key);
    const status = revision % 2 ? 'rejected' : 'useful_needs_revision';
    const change = { status, correction: `Answer ${revision}.`, addNote: `Note ${revision}.` };
    other.run('review', { key, revision, change });
  };
}

test.each([
  ['getRecord', 'rows.jsonl:1'],
  ['readAlternatives', 'rows.jsonl:2'],
])('%s gives a revision with what it holds, whenever another program commits', async (name, id) => {
  const corpus = await holding(
    ['Red.', 'Blue.'].map((answer) => ({ messages: [user('Name a colour.'), assistant(answer)] })),
  );
  const request = corpus.keyOf(id);
  const read = () => corpus.run(name, request);
  const write = writerOf(corpus, 'rows.jsonl:1');
  for (let nth = 1; ; nth += 1) {
    const before = read();
    const during = interrupted(read, nth, write);
    if (during === undefined) return expect(nth).toBeGreaterThan(2);
    const after = read();
    expect(after).not.toEqual(before);
    expect([before, after]).toContainEqual(during);
  }
});
