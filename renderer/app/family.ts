// What a family of records adds to the window. `main.tsx` registers the families, and the rest of
// the window asks here, so that it never has to import one.
import type { LucideIcon } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import type { RequestOf } from '#shared/contract.ts';
import type { RecordDetail } from '#shared/records.ts';
import type { SampleId } from '#shared/samples.ts';
import type { CommandInfo, CommonCommandId } from './commands/table.ts';
import type { Opening, Place, RecordTab, Screen, ScreenName } from './navigation.ts';

// A family adds its names to these four with `declare module`, which keeps every use of them checked.
// biome-ignore-start lint/suspicious/noEmptyInterface: the families fill them
/** Maps the name of a screen to its parameters. */
export interface FamilyScreens {}
/** Each of these maps the name of a family to the union of its ids. */
export interface FamilyCommands {}
export interface FamilyRecordTabs {}
export interface FamilyDetailTabs {}
// biome-ignore-end lint/suspicious/noEmptyInterface: the families fill them

export interface Family {
  screens?: { [Name in ScreenName]?: ScreenInfo<Name> };
  commands?: Record<string, FamilyCommand>;
  /** What each kind shows, by the name of the kind. */
  kinds?: Record<string, KindDisplay>;
  detailTabs?: DetailTabInfo[];
  /** Shown in the header of every record, so it decides by itself which records it is for. */
  RecordButtons?: ComponentType<{ record: RecordDetail }>;
  /** Always mounted, for dialogs that can open over any screen. */
  Dialogs?: ComponentType;
  HiddenTextSection?: ComponentType;
  SourcesButtons?: ComponentType;
  welcomeCard?: WelcomeCard;
  sample?: SampleInfo;
  /** Says where a workspace opens when all its main lists are empty. */
  findStart?(): Promise<Place | undefined>;
  /** Lets the user say what the columns of an unknown file are for, and then imports it. */
  mapColumns?(request: RequestOf<'importFiles'>): void;
}

export interface ScreenInfo<Name extends ScreenName = ScreenName> {
  render(screen: Screen<Name>): ReactNode;
  /** The screen whose sidebar item is marked, if this one has no item of its own. */
  parent?: ScreenName;
  /** Help opens this file of `docs/`. */
  manualPage: string;
  worksWithoutRecords?: boolean;
}

/** In the menu, it stands `before` or `after` a command that belongs to no family. */
export type FamilyCommand = CommandInfo &
  ({ before: CommonCommandId } | { after: CommonCommandId });

export interface KindDisplay {
  icon?: LucideIcon;
  /** A kind with tabs of its own is listed among the main kinds in the sidebar. */
  tabs?: RecordTabInfo[];
  /** The kind's list is nested under this sidebar item, which is shown even if the list is empty. */
  SidebarParent?: ComponentType;
  /** These sidebar items follow the kind's list, whenever that is shown. */
  SidebarChildren?: ComponentType;
  /** When there is only one record, the sidebar opens it and skips the list. */
  opensOnlyRecord?: boolean;
  /** Its records need attention, so the sidebar lists it even while "Other records" is folded. */
  isNeverFolded?: boolean;
  QueueButtons?: ComponentType;
  findingsHeader?: string;
  /** Help opens this file of `docs/` from a record of the kind. */
  manualPage?: string;
  /** Its records are signed, so the sidebar offers the keys. */
  isSigned?: boolean;
}

export interface RecordTabInfo {
  id: RecordTab;
  label: string;
  badge?: ReactNode;
  render(record: RecordDetail, opening?: Opening): ReactNode;
}

/** A tab in the pane below the audit. */
export interface DetailTabInfo {
  id: FamilyDetailTabs[keyof FamilyDetailTabs];
  label: string;
  /** The share of the height, in percent, that the pane grows to when this tab is chosen. */
  height?: number;
  isShown(record: RecordDetail): boolean;
  render(record: RecordDetail): ReactNode;
}

export interface WelcomeCard {
  icon: LucideIcon;
  title: string;
  help: string;
  onClick(): void;
}

/** A sample shows a new user one job. */
export interface SampleInfo extends Omit<WelcomeCard, 'onClick'> {
  id: SampleId;
  /** Says in one line what to do next on this screen. */
  NextStep: ComponentType<{ screen: Screen }>;
}

export const families: Family[] = [];

export function registerFamilies(list: Family[]): void {
  families.push(...list);
}

export function screenInfo(name: ScreenName): ScreenInfo | undefined {
  return families.find(({ screens }) => screens?.[name])?.screens?.[name] as ScreenInfo | undefined;
}

export function kindDisplay(kind = ''): KindDisplay | undefined {
  return families.find(({ kinds = {} }) => Object.hasOwn(kinds, kind))?.kinds?.[kind];
}

export function sampleInfo(id: SampleId | undefined): SampleInfo | undefined {
  return families.find(({ sample }) => sample && sample.id === id)?.sample;
}

export function familyDetailTabs(): DetailTabInfo[] {
  return families.flatMap(({ detailTabs = [] }) => detailTabs);
}
