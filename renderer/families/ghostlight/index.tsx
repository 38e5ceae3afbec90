import { ChartNoAxesColumn, Clapperboard } from 'lucide-react';
import type { Family } from '../../app/family.ts';
import { CoverageTab } from './coverage/CoverageTab.tsx';
import { BUNDLE_KIND, LEDGER_KIND } from './kinds.ts';
import { RecordButtons } from './RecordButtons.tsx';
import { LoreFolder } from './research/LoreFolder.tsx';
import { ResearchDetail } from './research/ResearchDetail.tsx';
import { SCENE_SAMPLE } from './sample.tsx';
import { SceneTab } from './scene/SceneTab.tsx';

declare module '../../app/family.ts' {
  interface FamilyCommands {
    ghostlight: keyof typeof commands;
  }
  interface FamilyRecordTabs {
    ghostlight: 'scene' | 'coverage';
  }
  interface FamilyDetailTabs {
    ghostlight: 'research';
  }
}

const commands = {
  capture: { label: 'Capture an answer…', menu: 'File', after: 'importFiles' },
  scene: { label: "Show the record's scene", menu: 'View', keys: 'b', after: 'hitSource' },
} satisfies Family['commands'];

export const ghostlight: Family = {
  commands,
  kinds: {
    [BUNDLE_KIND]: {
      icon: Clapperboard,
      manualPage: 'scenes.md',
      tabs: [
        {
          id: 'scene',
          label: 'Scene',
          render: (record, opening) => (
            <SceneTab key={record.key} record={record} opening={opening} />
          ),
        },
      ],
    },
    [LEDGER_KIND]: {
      icon: ChartNoAxesColumn,
      manualPage: 'scenes.md',
      tabs: [
        {
          id: 'coverage',
          label: 'Coverage',
          render: ({ extras: { coverage }, findings }) =>
            coverage && <CoverageTab coverage={coverage} findings={findings} />,
        },
      ],
      // A corpus has one ledger as a rule, and a list of one would only be in the way.
      opensOnlyRecord: true,
    },
  },
  detailTabs: [
    {
      id: 'research',
      label: 'Research',
      height: 62,
      isShown: ({ extras }) => Boolean(extras.research),
      render: ({ extras: { research } }) => research && <ResearchDetail research={research} />,
    },
  ],
  RecordButtons,
  sample: SCENE_SAMPLE,
  HiddenTextSection: LoreFolder,
};
