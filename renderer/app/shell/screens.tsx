// The screens that belong to no family.
import { ExportScreen } from '../../features/export/ExportScreen.tsx';
import { HiddenScreen } from '../../features/hidden/HiddenScreen.tsx';
import { KeysScreen } from '../../features/keys/KeysScreen.tsx';
import { OverviewScreen } from '../../features/overview/OverviewScreen.tsx';
import { QualityScreen } from '../../features/quality/QualityScreen.tsx';
import { QueueScreen } from '../../features/queue/QueueScreen.tsx';
import { RecordScreen } from '../../features/record/RecordScreen.tsx';
import { SourcesScreen } from '../../features/sources/SourcesScreen.tsx';
import { TeamScreen } from '../../features/team/TeamScreen.tsx';
import type { ScreenInfo } from '../family.ts';
import type { CommonScreens } from '../navigation.ts';

export const COMMON_SCREENS: { [Name in keyof CommonScreens]: ScreenInfo<Name> } = {
  queue: { render: () => <QueueScreen />, manualPage: 'queues.md' },
  record: { render: (screen) => <RecordScreen screen={screen} />, manualPage: 'auditing.md' },
  overview: { render: () => <OverviewScreen />, manualPage: 'queues.md' },
  quality: { render: () => <QualityScreen />, manualPage: 'quality.md' },
  team: { render: () => <TeamScreen />, manualPage: 'teams.md' },
  export: { render: () => <ExportScreen />, manualPage: 'exports.md' },
  sources: { render: () => <SourcesScreen />, manualPage: 'input.md' },
  hidden: { render: ({ shown }) => <HiddenScreen shown={shown} />, manualPage: 'evidence.md' },
  keys: { render: () => <KeysScreen />, manualPage: 'signing.md', worksWithoutRecords: true },
};
