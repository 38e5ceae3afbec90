// Where the user is. It is remembered for each workspace, so that a restart resumes there.

import { create } from 'zustand';
import { BY_ID, type Cursor, type Selection, type SortOrder } from '#shared/queue.ts';
import type { SavedView } from '#shared/queues.ts';
import type { TextRange } from '#shared/text.ts';
import { recall, remember } from '../ui/remembered.ts';
import { type FamilyRecordTabs, type FamilyScreens, screenInfo } from './family.ts';
import { LISTED } from './sections.ts';

export type RecordTab =
  | 'audit'
  | 'source'
  | 'history'
  | 'links'
  | 'alternatives'
  | 'conflict'
  | FamilyRecordTabs[keyof FamilyRecordTabs];

/** A tab that was asked for takes the focus, at a place in the source or at a record that it lists. */
export interface Opening {
  pointer?: string;
  range?: TextRange;
  record?: number;
}

/** Maps the name of a screen to its parameters. Both are stored, so neither can be renamed freely. */
export interface CommonScreens {
  queue: { isSearching?: boolean };
  /** Without a tab, the record opens on its first. */
  record: { key: number; tab?: RecordTab; opening?: Opening };
  export: { showsPast?: boolean };
  hidden: { shown?: number };
  sources: object;
  keys: object;
  overview: object;
  quality: object;
  team: object;
}

type Screens = CommonScreens & FamilyScreens;
export type ScreenName = keyof Screens;

/** `from` is where going back leads, when that is not the queue. */
export type Screen<Name extends ScreenName = ScreenName> = {
  [Each in Name]: { name: Each; from?: Screen } & Screens[Each];
}[Name];

/** The queue as it was opened, and the stretch of it that has been visited. */
export interface OpenQueue {
  selection: Selection;
  sort: SortOrder;
  total?: number;
  visited: Cursor[];
  at: number;
  /** The place in the queue of the first visited record. */
  firstIndex: number;
}

export interface Place {
  section: string;
  screen: Screen;
}

interface Navigation extends Place {
  query: string;
  sort: SortOrder;
  openQueue: OpenQueue | undefined;
}

const START: Navigation = {
  section: '',
  query: '',
  sort: BY_ID,
  screen: { name: 'queue' },
  openQueue: undefined,
};

export const useNavigation = create<Navigation>(() => START);

/** The first release stored the open queue under other names. */
type StoredNavigation = Navigation & { walk?: OpenQueue & { trail: Cursor[] } };

/** A stored screen may belong to a family that this version does not have. */
function knownScreen(screen: Screen): Screen {
  if (!screenInfo(screen.name)) return START.screen;
  return { ...screen, from: screen.from && knownScreen(screen.from) };
}

export function restoreNavigation(workspace: string): void {
  const name = `navigation ${workspace}`;
  const { walk, ...stored }: StoredNavigation = { ...START, ...recall<StoredNavigation>(name) };
  useNavigation.setState({
    ...stored,
    screen: knownScreen(stored.screen),
    openQueue: walk ? { ...walk, visited: walk.trail } : stored.openQueue,
  });
  useNavigation.subscribe((navigation) => remember(name, navigation));
}

export function showScreen(screen: Screen): void {
  useNavigation.setState({ screen });
}

export function showSection(section: string, sort = BY_ID): void {
  useNavigation.setState({ ...START, section, sort });
}

/** Opens the queue on records of any kind that another screen has named. */
export function showListed(query: string): void {
  useNavigation.setState({ ...START, section: LISTED, query });
}

type View = Omit<SavedView, 'name'>;

const sectionOf = ({ section, selection }: View): string => section ?? selection.kind ?? LISTED;

export function showView(view: View): void {
  useNavigation.setState({
    ...START,
    section: sectionOf(view),
    query: view.selection.query,
    sort: view.sort,
  });
}

export function isShowing(view: View): boolean {
  const { section, query } = useNavigation.getState();
  return section === sectionOf(view) && query === view.selection.query;
}

export function showTab(tab: RecordTab, opening?: Opening): void {
  const { screen } = useNavigation.getState();
  if (screen.name === 'record') showScreen({ ...screen, tab, opening });
}

/** Opens a record from outside the queue. Going back returns to where the user is now. */
export function openRecord(key: number, tab?: RecordTab, opening?: Opening): void {
  const { screen } = useNavigation.getState();
  if (screen.name !== 'record' || screen.key !== key)
    showScreen({ name: 'record', key, tab, opening, from: screen });
}

export function goBack(): void {
  showScreen(useNavigation.getState().screen.from ?? { name: 'queue' });
}

export function openHiddenText(shown?: number): void {
  showScreen({ name: 'hidden', shown, from: useNavigation.getState().screen });
}

/** Returns the screen whose item the sidebar marks. A record belongs to where it was opened from. */
export function sidebarScreenOf({ name, from }: Screen): ScreenName {
  if (name !== 'record') return screenInfo(name)?.parent ?? name;
  return from ? sidebarScreenOf(from) : 'queue';
}
