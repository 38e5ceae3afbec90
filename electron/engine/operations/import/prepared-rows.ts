// All that storing a new row takes but the writing itself, so that a second thread can do it.

import { memoised } from '#shared/memoised.ts';
import type { Kinds } from '../../families/index.ts';
import { hashText } from '../../files/encoding.ts';
import { type Kind, refsOf } from '../../kind.ts';
import { kindsOf } from '../../records/kinds.ts';
import { type LoadedRecord, loadRecord } from '../../records/load.ts';
import { StoredLinks, type Target } from '../../records/stored-links.ts';
import { indexedTextOf, summarise } from '../../records/summary.ts';
import { connectToRead } from '../../store/connection.ts';
import type { Root } from '../../store/sources.ts';
import { createStore, type Store } from '../../store/store.ts';
import type { Summary } from '../../store/summaries.ts';
import type { Task } from '../../threads/task.ts';

export interface RowsOrigin {
  workspace: string;
  root: Root;
  path: string;
  /** Records up to this key are of earlier imports. */
  lastEarlierKey: number;
}

export interface PreparedRow extends Pick<LoadedRecord, 'ownId' | 'matchKey'> {
  kind: string;
  hash: string;
  /** It is absent for a row that the workspace evidently has. */
  summary?: Summary;
  /** It is absent for a long row, whose words are indexed later. */
  indexedText?: string;
}

export interface PreparedRows {
  /** A row that cannot be prepared ahead of time is undefined. */
  rows: (PreparedRow | undefined)[];
  /** Where the rows' refs lead, each once. */
  refs: { target: string; alternative?: string }[];
  /** What the summaries took for granted: the workspace's kinds, and what each ref led to. */
  kinds: string;
  links: [ref: string, state: string][];
}

/** Indexing a shorter row costs less than reading it again would. */
const INDEXED_LATER_FROM = 4096;

const stateOf = ({ link, path, record }: Target): string =>
  `${link.state} ${record?.key} ${record?.revision} ${record?.kind} ${path}`;

class WatchedLinks extends StoredLinks {
  readonly followed = new Map<string, Target>();
  /** What has a name may change with the very rows that are being imported. */
  wasAskedByName = false;

  override named(): [] {
    this.wasAskedByName = true;
    return [];
  }

  override resolve(ref: string): Target {
    return memoised(this.followed, ref, () => super.resolve(ref));
  }
}

/** Whether its findings depend on nothing but its text and what its refs lead to. */
function standsAlone({ links = {}, checks }: Kind): boolean {
  const { seeks, hashedFiles, listing } = links;
  return !(seeks || hashedFiles || listing || checks.history || checks.check);
}

export function prepareRows(
  store: Store,
  { root, path, lastEarlierKey }: RowsOrigin,
  texts: string[],
): PreparedRows {
  const links = new WatchedLinks(store, root);
  const kinds = kindsOf(store);
  const refs = new Map<string, PreparedRows['refs'][number]>();
  const rows = texts.map((text): PreparedRow | undefined => {
    const loaded = loadRecord(text, true, path, kinds);
    const { kind, value, ownId, matchKey } = loaded;
    if (!loaded.isRecognised || kind !== loaded.intendedKind || !standsAlone(kind))
      return undefined;
    for (const { target, alternative } of refsOf(kind, value, path))
      refs.set(target, { target, alternative });
    const hash = hashText(text);
    if (lastEarlierKey > 0 && store.records.hasSource(root.id, matchKey, hash, lastEarlierKey))
      return { kind: kind.name, ownId, matchKey, hash };
    const summary = summarise(loaded, { links, path });
    if (links.wasAskedByName) return undefined;
    const indexedText = text.length < INDEXED_LATER_FROM ? indexedTextOf(loaded) : undefined;
    return { kind: kind.name, ownId, matchKey, hash, summary, indexedText };
  });
  return {
    rows,
    refs: [...refs.values()],
    kinds: kinds.token,
    links: [...links.followed].map(([ref, target]) => [ref, stateOf(target)]),
  };
}

/** Ask inside the transaction that stores them, since the workspace may have changed meanwhile. */
export function stillHold(prepared: PreparedRows, links: StoredLinks): boolean {
  return prepared.links.every(([ref, state]) => stateOf(links.resolve(ref)) === state);
}

/** Most rows are stored without being parsed on this thread at all. */
export class PreparedRecord implements LoadedRecord {
  readonly kind: Kind;
  readonly intendedKind: Kind;
  readonly ownId: string | null;
  readonly matchKey: string | null;
  readonly isJson = true;
  readonly isRecognised = true;
  readonly text: string;
  readonly #kinds: Kinds;
  #whole: LoadedRecord | undefined;

  constructor(text: string, { kind, ownId, matchKey }: PreparedRow, kinds: Kinds) {
    this.text = text;
    this.kind = kinds.named(kind);
    this.intendedKind = this.kind;
    this.ownId = ownId;
    this.matchKey = matchKey;
    this.#kinds = kinds;
  }

  get #parsed(): LoadedRecord {
    this.#whole ??= loadRecord(this.text, true, '', this.#kinds);
    return this.#whole;
  }

  get value(): LoadedRecord['value'] {
    return this.#parsed.value;
  }

  get problems(): LoadedRecord['problems'] {
    return this.#parsed.problems;
  }
}

export const preparingRows: Task<RowsOrigin, string[], PreparedRows> = {
  name: 'prepare rows',
  weigh: (texts) => Math.ceil(texts.reduce((sum, { length }) => sum + length, 0) / 2 ** 20),
  start(origin) {
    const store = createStore(connectToRead(origin.workspace));
    return (texts) => store.reading(() => prepareRows(store, origin, texts));
  },
};
