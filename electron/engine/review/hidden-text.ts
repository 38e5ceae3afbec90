// Text that is marked as hidden is shared as entries, so that every workspace finds the same matches.
import type { HiddenTextInput } from '#shared/evidence.ts';
import type { Stamp } from '../records/revisions.ts';
import { SYSTEM_PROMPTS } from '../records/scanner.ts';
import type { Store } from '../store/store.ts';
import { digestOf } from './binding.ts';
import { authorship, entriesAbout, storeEntry } from './entries.ts';
import { latestBy, ofType, WORKSPACE_SUBJECT } from './entry.ts';

const OURS = { isOurs: 1, key: null, otherKey: null } as const;
const SHARED_SETTING = 'hidden text is shared';

export const markOf = ({ name, flag, form, knownTo, text }: HiddenTextInput): string =>
  digestOf(JSON.stringify([name, flag, form, knownTo, text]));

export function enterHiddenText(
  store: Store,
  { name, flag, form, knownTo, text }: HiddenTextInput,
  isHidden: boolean,
  stamp: Stamp,
): void {
  const input = { name, flag, form, knownTo, text };
  const said = { mark: markOf(input), hidden: isHidden ? input : null };
  const about = { ...authorship(store, stamp), subject: WORKSPACE_SUBJECT } as const;
  storeEntry(store, { type: 'hidden-text', ...about, ...said }, OURS);
}

export function enterSystemPrompts(store: Store, areHidden: boolean, stamp: Stamp): void {
  const about = { ...authorship(store, stamp), subject: WORKSPACE_SUBJECT } as const;
  storeEntry(store, { type: 'system-prompts', ...about, areHidden }, OURS);
}

/** Makes the list of hidden texts follow the entries, and has everything scanned again if it changes. */
export function applyHiddenText(store: Store): void {
  const entries = entriesAbout(store, [WORKSPACE_SUBJECT]);
  const latest = latestBy(ofType(entries, 'hidden-text'), ({ mark }) => mark);
  const wanted = new Set(latest.filter(({ hidden }) => hidden).map(({ mark }) => mark));
  const present = store.hiddenTexts.all();
  const presentMarks = new Set(present.map(markOf));

  const removed = present.filter((each) => !wanted.has(markOf(each)));
  for (const { id } of removed) store.hiddenTexts.remove(id);
  const added = latest.filter(({ mark }) => wanted.has(mark) && !presentMarks.has(mark));
  for (const { hidden, reviewer, at } of added)
    if (hidden) store.hiddenTexts.add({ ...hidden, author: reviewer, at });

  const prompts = ofType(entries, 'system-prompts').at(-1)?.areHidden ? 'yes' : 'no';
  const changesPrompts = prompts !== (store.setting(SYSTEM_PROMPTS) ?? 'no');
  if (changesPrompts) store.saveSetting(SYSTEM_PROMPTS, prompts);
  if (changesPrompts || removed.length + added.length > 0) store.scans.queueAll();
}

/** Makes entries of what a released workspace had marked as hidden. */
export function upgradeHiddenText(store: Store, stamp: Stamp): void {
  if (store.setting(SHARED_SETTING) === 'yes') return;
  store.transaction(() => {
    for (const { author, at, ...input } of store.hiddenTexts.all())
      enterHiddenText(store, input, true, { author, at });
    if (store.setting(SYSTEM_PROMPTS) === 'yes') enterSystemPrompts(store, true, stamp);
    store.saveSetting(SHARED_SETTING, 'yes');
  });
}
