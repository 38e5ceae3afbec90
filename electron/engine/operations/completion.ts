// What the query bar offers, with how many records each choice would leave.
import { isPlainObject } from '#shared/json/exact.ts';
import { termFor } from '#shared/query/parse.ts';
import { childPath, stepsOf, valuesAtPath } from '#shared/query/path.ts';
import type { Completion } from '#shared/queues.ts';
import { loadLatest } from '../records/stored-links.ts';
import { RecordValues } from '../records/values.ts';
import { findField } from '../store/find-field.ts';
import { countRecords, someKeysOf } from './browse.ts';
import { countByValue, narrowed, rowsOf } from './counting.ts';
import { inWorkspace } from './handler.ts';
import { attachedNamesIn } from './key-columns.ts';
import { readFor } from './readings.ts';

const SHOWN = 12;

export const completionHandlers = inWorkspace({
  async completeValue(workspace, { selection, field, typed }, caller) {
    const fits = ({ text }: Completion): boolean =>
      text !== '' && text.toLowerCase().includes(typed.toLowerCase());
    const known = findField(
      { field, range: { start: 0, end: 0 } },
      workspace.fields,
      selection.kind,
    );
    if (!known.rows) {
      const completions = known.values.map((text): Completion => ({ text })).filter(fits);
      for (const each of completions) {
        const withValue = narrowed(selection, termFor(field, each.text));
        each.count = await countRecords(workspace, withValue, caller);
      }
      return completions;
    }
    const rows = await rowsOf(workspace, field, selection, caller.job);
    const counted = await countByValue(workspace, selection, rows, caller.job);
    const unused = known.values.filter((value) => !counted.has(value));
    return [
      ...counted.values().map(({ value: text, count }) => ({ text, count })),
      ...unused.map((text) => ({ text, count: 0 })),
    ]
      .filter(fits)
      .slice(0, SHOWN);
  },

  /** The keys beneath a path, in some records of the list. A leaf ends in its colon. */
  async completePath(workspace, { selection, field: parent, typed }, { job }) {
    const { store } = workspace;
    await readFor(workspace, selection, job);
    const values = new RecordValues(store);
    const records = someKeysOf(workspace, selection).map((key) =>
      values.of(key, loadLatest(store, store.records.get(key)).value),
    );
    // An attached column is offered even if none of those records has it.
    const attached = Object.fromEntries(
      attachedNamesIn(store, selection).map((name) => [name, null]),
    );
    const members = [attached, ...records]
      .flatMap((record) => valuesAtPath(record, stepsOf(parent)))
      .filter(isPlainObject)
      .flatMap((object) => Object.entries(object))
      .filter(([key]) => key.toLowerCase().includes(typed.toLowerCase()));
    const texts = [...Map.groupBy(members, ([key]) => key)].map(([key, named]) => {
      const hasKeys = named.some(([, value]) => [value].flat().some(isPlainObject));
      return `${childPath(parent, key)}${hasKeys ? '.' : ':'}`;
    });
    return texts.slice(0, 2 * SHOWN).map((text) => ({ text }));
  },
});
