// Gives a kind's evidence format its scan context from the workspace, and keeps scenes indexed.

import { LRUCache } from 'lru-cache';
import { type Evidence, type FlagCheck, isStanding } from '#shared/evidence.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { replacedTextsOf } from '../conversation/corrected.ts';
import type { Compared, FoundHit, ScanContext, Scene, SceneFiles } from '../evidence/format.ts';
import type { HiddenText } from '../evidence/hidden-text.ts';
import { distinctHits, isConfirmed, markDismissed, ownQuotes } from '../evidence/hits.ts';
import { indexMarked } from '../evidence/marked.ts';
import { BUILT_IN } from '../families/index.ts';
import { refKey } from '../files/paths.ts';
import { readPlainText } from '../files/plain-text.ts';
import { chosenModel } from '../model/model.ts';
import type { StoredRecord } from '../store/records.ts';
import { ANY_LISTER, siblingsInput } from '../store/scans.ts';
import type { KeyRange } from '../store/search-index.ts';
import type { Root, StoredFile } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import { correctionOf } from './correction.ts';
import { kindOf, kindsOf } from './kinds.ts';
import { listersOf } from './listers.ts';
import { meaningIn } from './meaning.ts';
import { NO_SCENE, type ScanToSave, type SceneToSave, saveScan, storeScene } from './save-scan.ts';
import { latestValue, loadLatest, StoredLinks } from './stored-links.ts';

export const LORE_FOLDER = 'lore folder';
export const SYSTEM_PROMPTS = 'system prompts are hidden';
const INDEXED_TEXT_LENGTH = 4 * 1024 * 1024;

const scenes = new LRUCache<string, Scene>({
  maxSize: INDEXED_TEXT_LENGTH,
  sizeCalculation: ({ hidden }) => Math.min(hidden.size, INDEXED_TEXT_LENGTH),
});
const markedByStore = new WeakMap<Store, { ids: string; hidden: HiddenText }>();

export function markedIn(store: Store): HiddenText {
  const ids = store.hiddenTexts.ids().join();
  const known = markedByStore.get(store);
  const hidden = known?.ids === ids ? known.hidden : indexMarked(store.hiddenTexts.all());
  markedByStore.set(store, { ids, hidden });
  return hidden;
}

/** While no text is marked as hidden, some kinds have nothing to be compared with, and need not be read. */
export function skipNeedlessScans(store: Store, range: KeyRange): void {
  if (store.hiddenTexts.ids().length > 0 || store.setting(SYSTEM_PROMPTS) === 'yes') return;
  const kinds = kindsOf(store).all.filter(({ evidence }) => evidence?.hasNoHiddenText);
  for (const root of store.sources.roots())
    for (const { name } of kinds)
      store.scans.saveAsClean(name, root.id, storeScene(store, root.id, NO_SCENE).id, range);
}

/** Gives a record's count of matches after a scan. Losing its hidden text does not decide a match. */
export function countMatches(record: StoredRecord, { checks, hits }: Evidence): number {
  const hasLostSome = checks.some((check) => check.isIncomplete) && hits.length < record.evidence;
  return hasLostSome ? record.evidence : hits.filter(isStanding).length;
}

type Lister = ReturnType<ScanContext['listerOf']>;

/** What one scan turned out to depend on. */
interface ScanInputs {
  scene?: SceneToSave;
  isUnlisted: boolean;
  readDisk: boolean;
}

/**
 * Scans records. One that `saves` stores what it finds, and must run inside a transaction. Neither
 * sort may outlive a change to the workspace, because it remembers where refs lead.
 */
export class Scanner {
  readonly #store: Store;
  readonly #saves: boolean;
  readonly #marked: HiddenText;
  readonly #hidesSystemPrompts: boolean;
  readonly #loreFolder: string | undefined;
  readonly #choice = chosenModel();
  readonly #links = new Map<number, StoredLinks>();
  readonly #files = new Map<number, StoredFile>();
  readonly #listers = new Map<string, Lister>();
  readonly #texts = new Map<string, string | undefined>();
  readonly #scenes = new Map<string, { toSave: SceneToSave; scene: Scene }>();

  constructor(store: Store, { saves }: { saves: boolean }) {
    this.#store = store;
    this.#saves = saves;
    this.#marked = markedIn(store);
    this.#hidesSystemPrompts = store.setting(SYSTEM_PROMPTS) === 'yes';
    this.#loreFolder = store.setting(LORE_FOLDER);
  }

  /** Gives nothing for a record of a kind that is not scanned. */
  scan(record: StoredRecord): Evidence | undefined {
    const { evidence, toSave } = this.scanWithoutSaving(record);
    if (this.#saves) saveScan(this.#store, toSave);
    return evidence;
  }

  scanWithoutSaving(record: StoredRecord): { evidence?: Evidence; toSave: ScanToSave } {
    const { key } = record;
    const format = kindOf(this.#store, record).evidence;
    if (!format) return { toSave: { key } };
    const { root, path } = memoised(this.#files, record.fileId, () =>
      this.#store.sources.file(record.fileId),
    );
    const used: ScanInputs = { isUnlisted: false, readDisk: false };
    const value = latestValue(this.#store, record);
    const { checks, found, compared } = format.scan(value, {
      ...this.#scanContext(root, path, used),
      correction: this.#correctionOf(record, value),
    });
    const meaning = compared && meaningIn(this.#store, key, this.#choice, compared, found);
    const all = found.concat(meaning?.hits ?? []);
    const isCompared = compared !== undefined;
    const evidence = { ...this.#listed(record, checks, all), isCompared, meaning: meaning?.check };
    return { evidence, toSave: { key, result: this.#resultOf(record, root, evidence, used) } };
  }

  /** Gives nothing for a record that has no hidden text to be compared with. */
  comparedIn(record: StoredRecord): Compared | undefined {
    const { root, path } = this.#store.sources.file(record.fileId);
    const scanContext = this.#scanContext(root, path, { isUnlisted: false, readDisk: false });
    const format = kindOf(this.#store, record).evidence;
    const value = latestValue(this.#store, record);
    const correction = this.#correctionOf(record, value);
    return format?.scan(value, { ...scanContext, correction }).compared;
  }

  #correctionOf(record: StoredRecord, value: JsonObject): ScanContext['correction'] {
    const text = correctionOf(this.#store, record);
    if (text === undefined) return undefined;
    const conversation = kindOf(this.#store, record).conversation?.(value);
    return conversation && { text, replaces: replacedTextsOf(conversation) };
  }

  /** Gives the matches that a reviewer is shown, with what has been decided about them. */
  #listed(record: StoredRecord, checks: FlagCheck[], found: FoundHit[]): Evidence {
    if (found.length === 0) return { checks, hits: [] };
    const { dismissed } = this.#store.revisions.header(record.key, record.revision);
    const dismissedIds = dismissed.split(' ').filter(Boolean);
    const { hits, flagsWithMore } = distinctHits(found, dismissedIds.length);
    markDismissed(hits, found, dismissedIds);
    this.#markConfirmed(record, { checks, hits }, found);
    return {
      checks: checks.map((each) =>
        flagsWithMore.has(each.id) ? { ...each, hasMore: true } : each,
      ),
      hits,
    };
  }

  #markConfirmed(record: StoredRecord, { checks, hits }: Evidence, found: FoundHit[]): void {
    const { kind, value, storedReview } = loadLatest(this.#store, record);
    const review = kind.review?.read(value, storedReview);
    if (!review?.notes.length) return;
    for (const hit of hits.filter(({ state }) => state === 'open')) {
      const label = checks.find(({ id }) => id === hit.flag)?.label ?? '';
      const hasFlag = kind.review?.vocabulary.checklist.some(({ id }) => id === hit.flag) ?? false;
      const quotes = ownQuotes(hit, hits, found);
      if (isConfirmed(quotes, { id: hit.flag, label }, review, hasFlag)) hit.state = 'confirmed';
    }
  }

  #resultOf(
    record: StoredRecord,
    root: Root,
    found: Evidence,
    { scene = NO_SCENE, readDisk }: ScanInputs,
  ): ScanToSave['result'] {
    return {
      rootId: root.id,
      scene,
      readDisk,
      isIncomplete: found.checks.some((check) => check.isIncomplete),
      evidence: countMatches(record, found),
      risk: found.hits.filter(isStanding).reduce((sum, { weight }) => sum + weight, 0),
      meaning: found.meaning?.state,
      hasModel: this.#choice !== undefined,
    };
  }

  #linksIn(root: Root): StoredLinks {
    return memoised(this.#links, root.id, () => new StoredLinks(this.#store, root));
  }

  #scanContext(root: Root, path: string, used: ScanInputs): ScanContext {
    return {
      path,
      follow: this.#linksIn(root).follow,
      marked: this.#marked,
      hidesSystemPrompts: this.#hidesSystemPrompts,
      listerOf: (candidates) => {
        const lister = this.#listerOf(root, candidates);
        used.isUnlisted = lister === undefined;
        return lister;
      },
      scene: <Gathered extends Scene>(name: string, gather: (files: SceneFiles) => Gathered) => {
        const { toSave, scene } = memoised(this.#scenes, `${root.id} ${name}`, () =>
          this.#scene(root, name, gather, used.isUnlisted),
        );
        used.scene = toSave;
        return scene as Gathered;
      },
      readText: (ref) => {
        used.readDisk = true;
        return memoised(this.#texts, `${root.id} ${ref}`, () =>
          readPlainText(ref, root.path, this.#loreFolder),
        );
      },
    };
  }

  #listerOf(root: Root, candidates: [string, string][]): Lister {
    const store = this.#store;
    for (const [ref, role] of candidates) {
      const lister = memoised(this.#listers, `${root.id} ${role} ${ref}`, () => {
        const [found] = listersOf(store, root, refKey(ref), role);
        if (!found) return undefined;
        const { path } = store.sources.file(found.fileId);
        return { path, value: loadLatest(store, found).value };
      });
      if (lister) return lister;
    }
    return undefined;
  }

  #scene(
    root: Root,
    name: string,
    gather: (files: SceneFiles) => Scene,
    isUnlisted: boolean,
  ): { toSave: SceneToSave; scene: Scene } {
    const { scans } = this.#store;
    const found = scans.findScene(root.id, name);
    const known = found && scenes.get(found.token);
    if (known) return { toSave: found, scene: known };

    const inputs = new Set(isUnlisted ? [ANY_LISTER] : []);
    const scene = gather(this.#sceneFiles(root, inputs));
    const stored = found ?? (this.#saves ? scans.addScene(root.id, name, inputs) : undefined);
    if (stored) scenes.set(stored.token, scene);
    return { toSave: stored ?? { name, inputs }, scene };
  }

  #sceneFiles(root: Root, inputs: Set<string>): SceneFiles {
    return {
      follow: (ref) => {
        const { link, path, record } = this.#linksIn(root).resolve(ref);
        if (path !== undefined) inputs.add(path);
        // What is scanned itself will be read again, and so goes through the cache.
        if (link.state !== 'record' || !record || BUILT_IN.named(record.kind).evidence) return link;
        const value = latestValue(this.#store, record);
        return { state: 'record', kind: record.kind, path: link.path, value };
      },
      siblings: (path, suffix) => {
        inputs.add(siblingsInput(path, suffix));
        return this.#store.sources.pathsBeside(root.id, path, suffix);
      },
    };
  }
}

/** Lets a write show its own record's evidence at once, ahead of the background scan. */
export function scanIfWaiting(store: Store, key: number): void {
  if (store.scans.isWaiting(key)) new Scanner(store, { saves: true }).scan(store.records.get(key));
}
