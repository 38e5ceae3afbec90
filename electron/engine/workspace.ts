import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import { localDay, utcDay } from '#shared/days.ts';
import type { ScannedRecord } from '#shared/evidence.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { Catalogue, KindInfo } from '#shared/kinds.ts';
import { createTurns, type Turns } from '#shared/turns.ts';
import { BUILT_IN, rulesFingerprint } from './families/index.ts';
import { fingerprintIfPresent } from './files/root-files.ts';
import { unavailable } from './files/system-errors.ts';
import type { Bytes } from './files/text-stream.ts';
import type { Job } from './job.ts';
import type { Kind } from './kind.ts';
import { kindsOf } from './records/kinds.ts';
import type { Stamp } from './records/revisions.ts';
import { upgradeHiddenText } from './review/hidden-text.ts';
import { RubricsInUse } from './rubrics/applying.ts';
import { rubricsOf } from './rubrics/stored-rubrics.ts';
import { keyNamesFinder } from './search/key-names.ts';
import { SIGNAL_INFOS } from './signals/index.ts';
import type { QueryFields } from './store/conditions.ts';
import { connect, connectToSnapshot } from './store/connection.ts';
import { type NamedLists, queryFields } from './store/query-fields.ts';
import { questionFields } from './store/question-fields.ts';
import { createStore, type Store } from './store/store.ts';
import { systemUser } from './system-user.ts';

/** An open workspace. Operations are functions that take one. */
export interface Workspace extends Disposable {
  path: string;
  store: Store;
  readonly fields: QueryFields;
  namedLists: NamedLists;
  readonly catalogue: Catalogue;
  readonly rubrics: RubricsInUse;
  stamp(author: string): Stamp;
  /** Logs an action that is about no one record. */
  log(author: string, details: JsonObject & { action: string }): void;
  /** A read-only view that later changes do not disturb. */
  snapshot(): Store;
  /** Keeps jobs on source files in the order in which they were asked for. */
  inSourceTurn: Turns;
  /** Has the log entries of the bulk actions that this program is running. */
  runningBatches: Set<number>;
}

/** Who asks for an operation, and how it reports progress and is cancelled. */
export interface Caller {
  /** Takes a scan's results as they come, since a workspace may hold more than memory does. */
  onScanned?(records: ScannedRecord[]): void | Promise<void>;
  author: string;
  job: Job;
  /** Holds what the path `-` reads. */
  input?: Bytes;
  /** In the window, blind review hides verdicts, and lists do not wait for background scans. */
  isInWindow?: boolean;
}

/** Rules that reading a text can break, before any kind's own rules run. */
const READING_RULES = [
  'syntax',
  'encoding',
  'duplicate-key',
  'schema',
  'limit',
  'unknown-kind',
  'unsupported-version',
];

function describeKind(kind: Kind): KindInfo {
  const { name, label, pluralLabel, display, review, evidence, training } = kind;
  const { schemas } = kind.checks;
  return {
    name,
    label,
    pluralLabel,
    columns: display.columns.map(({ pointer: _, read: __, ...column }) => column),
    schemas: schemas
      ? [schemas.main, ...schemas.referenced]
      : [kind.checks.editorSchema ?? []].flat(),
    vocabulary: review?.vocabulary,
    hasStatus: review !== undefined || kind.display.statusPointer !== undefined,
    isScanned: evidence !== undefined,
    isAnswer: training !== undefined && training.onlyFormat === undefined,
    holdsPrompt: kind.links?.holdsPrompt === true,
    syntax: kind.syntax,
    lanes: training?.lanes,
  };
}

type Description = Pick<Workspace, 'fields' | 'catalogue' | 'rubrics'>;

function describe(store: Store, namedLists: NamedLists): Description {
  const { all, token } = kindsOf(store);
  const rubrics = rubricsOf(store);
  const { questions } = rubrics;
  const kinds = all.map(describeKind);
  const ruleIds = all.flatMap(({ checks }) => checks.rules.map(({ id }) => id));
  const named = [
    ...queryFields(kinds, [...READING_RULES, ...ruleIds], namedLists),
    ...questionFields(questions),
  ];
  return {
    fields: { named, recordKeys: keyNamesFinder(store) },
    // A rubric goes to teammates, so what it applies to must not depend on which records are here.
    rubrics: new RubricsInUse(store, rubrics, { named, recordKeys: () => [] }),
    catalogue: {
      token: token + rubrics.token,
      kinds,
      questions,
      signals: SIGNAL_INFOS,
      hiddenFlags: [...new Set(all.flatMap(({ evidence }) => evidence?.hiddenFlags ?? []))],
      fields: named.map(({ name, help, values }) => ({ name, help, values })),
    },
  };
}

function recheckIfRulesChanged(store: Store): void {
  const fingerprint = rulesFingerprint();
  if (store.setting('rules') === fingerprint) return;
  store.transaction(() => {
    store.dependents.queueAll();
    store.saveSetting('rules', fingerprint);
  });
}

/** What is overdue, or has expired, changes at midnight. */
export function recheckIfDayChanged(store: Store): void {
  const now = new Date();
  const today = `${utcDay(now)} ${localDay(now)}`;
  if (store.setting('day') === today) return;
  store.transaction(() => {
    for (const { name } of BUILT_IN.all.filter(({ checks }) => checks.readsClock))
      store.dependents.queueKind(name);
    store.saveSetting('day', today);
  });
}

/** A type's spec or schema may be edited in any other program, at any time. */
export function recheckIfTypesChanged(store: Store): void {
  const changed = store.consulted
    .all()
    .filter(
      ({ root, path, fingerprint }) => fingerprintIfPresent(join(root, path)) !== fingerprint,
    );
  if (changed.length === 0) return;
  store.transaction(() => {
    for (const file of changed) store.consulted.forget(file);
    for (const { name } of BUILT_IN.all.filter(({ checks }) => checks.consultsFiles))
      store.dependents.queueKind(name);
  });
}

export function openWorkspace(file: string, clock: () => Date = () => new Date()): Workspace {
  const path = resolve(file);
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw unavailable(`The folder for the workspace "${path}" cannot be made`, error);
  }
  const store = createStore(connect(path));
  const stamp = (author: string): Stamp => ({ author, at: clock().toISOString() });
  upgradeHiddenText(store, stamp(systemUser()));
  recheckIfRulesChanged(store);
  recheckIfDayChanged(store);
  recheckIfTypesChanged(store);

  const namedLists: NamedLists = new Map();
  const described = new LRUCache<string, Description>({
    max: 1,
    memoMethod: () => describe(store, namedLists),
  });
  const description = (): Description =>
    described.memo(`${kindsOf(store).token} ${rubricsOf(store).token}`);
  return {
    path,
    store,
    namedLists,
    get fields() {
      return description().fields;
    },
    get catalogue() {
      return description().catalogue;
    },
    get rubrics() {
      return description().rubrics;
    },
    stamp,
    log: (author, details) => void store.log.append(null, { ...stamp(author), ...details }),
    snapshot: () => createStore(connectToSnapshot(path)),
    inSourceTurn: createTurns(),
    runningBatches: new Set(),
    [Symbol.dispose]: store[Symbol.dispose],
  };
}
