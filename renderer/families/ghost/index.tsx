import { HeartPulse, Landmark, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RecordDetail } from '#shared/records.ts';
import type { Family } from '../../app/family.ts';
import { openRecord, showScreen } from '../../app/navigation.ts';
import { CommandButton } from '../../app/shell/CommandButton.tsx';
import { ScreenItem } from '../../app/shell/NavItem.tsx';
import { Button } from '../../ui/Button.tsx';
import { CounselorTab } from './counselor/CounselorTab.tsx';
import { HealthScreen } from './counselor/HealthScreen.tsx';
import { NewCounselorScreen } from './new-counselor/NewCounselorScreen.tsx';
import { COUNSELOR_SAMPLE } from './sample.tsx';
import { SignTab } from './signing/SignTab.tsx';

declare module '../../app/family.ts' {
  interface FamilyScreens {
    health: object;
    'new-counselor': object;
  }
  interface FamilyCommands {
    ghost: keyof typeof commands;
  }
  interface FamilyRecordTabs {
    ghost: 'counselor' | 'sign';
  }
}

const CHARTER_KIND = 'charter';

const newCounselor = (): void => showScreen({ name: 'new-counselor' });

const commands = {
  newCounselor: {
    label: 'New counselor…',
    menu: 'File',
    after: 'importFiles',
    run: newCounselor,
    worksWithoutRecords: true,
  },
  counselor: { label: "Show the record's counselor", menu: 'View', keys: 'b', after: 'hitSource' },
  health: {
    label: 'Show counselor health',
    menu: 'View',
    before: 'keys',
    run: (): void => showScreen({ name: 'health' }),
  },
} satisfies Family['commands'];

function CounselorButton({ record }: { record: RecordDetail }): ReactElement | null {
  const { counselor } = record.extras;
  if (counselor === undefined || counselor === record.key) return null;
  return (
    <CommandButton command="counselor" icon={Landmark} onClick={() => openRecord(counselor)}>
      Counselor
    </CommandButton>
  );
}

export const ghost: Family = {
  commands,
  screens: {
    health: { render: () => <HealthScreen />, manualPage: 'counselors.md' },
    'new-counselor': {
      render: () => <NewCounselorScreen />,
      manualPage: 'counselors.md',
      worksWithoutRecords: true,
    },
  },
  kinds: {
    [CHARTER_KIND]: {
      icon: Landmark,
      manualPage: 'counselors.md',
      isSigned: true,
      tabs: [
        {
          id: 'counselor',
          label: 'Counselor',
          render: ({ key }) => <CounselorTab key={key} recordKey={key} />,
        },
        { id: 'sign', label: 'Sign', render: ({ key }) => <SignTab key={key} recordKey={key} /> },
      ],
      SidebarChildren: () => (
        <ScreenItem name="health" icon={HeartPulse} label="Health" className="nested" />
      ),
      QueueButtons: () => (
        <Button icon={Plus} onClick={newCounselor}>
          New counselor…
        </Button>
      ),
      findingsHeader: 'Findings in the charter',
    },
  },
  RecordButtons: CounselorButton,
  sample: COUNSELOR_SAMPLE,
  welcomeCard: {
    icon: Landmark,
    title: 'Create a counselor',
    help: 'Write and sign the GHOST records of a simulated adviser.',
    onClick: newCounselor,
  },
};
