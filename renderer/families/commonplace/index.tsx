import { BookOpenCheck, ClipboardCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { call, useEngine } from '../../app/engine.ts';
import type { Family } from '../../app/family.ts';
import { type Place, showScreen } from '../../app/navigation.ts';
import { ScreenItem } from '../../app/shell/NavItem.tsx';
import { ReviewsScreen } from './reviews/ReviewsScreen.tsx';
import { ReviewTab } from './reviews/ReviewTab.tsx';
import { StartButton } from './reviews/StartButton.tsx';
import { RunScreen } from './run/RunScreen.tsx';
import { NOTE_SAMPLE } from './sample.tsx';

declare module '../../app/family.ts' {
  interface FamilyScreens {
    reviews: { showsRuns?: boolean };
    /** Without a step, it shows the one that the run is waiting for. */
    run: { root: number; run: string; step?: string };
  }
  interface FamilyCommands {
    commonplace: keyof typeof commands;
  }
  interface FamilyRecordTabs {
    commonplace: 'review';
  }
}

const DOCUMENT_KIND = 'typed-document';
const RESULT_KIND = 'review-result';

const commands = {
  newDocument: { label: 'New from type…', menu: 'File', after: 'importFiles' },
  startWork: { label: 'Review or revise this note…', menu: 'Review', after: 'quickFix' },
  addFinding: {
    label: 'Add a finding on the selection',
    menu: 'Review',
    keys: 't',
    after: 'quickFix',
  },
  handIn: { label: 'Hand in the answer', menu: 'Review', after: 'drawSample' },
  abandonRun: { label: 'Abandon this run…', menu: 'Review', after: 'drawSample' },
  switchPlanView: {
    label: "Switch between the plan's form and its YAML",
    menu: 'View',
    // A single key would be typed into the field or the editor.
    keys: 'Mod+J',
    after: 'hitSource',
  },
  knowledgeBase: {
    label: 'Show the knowledge base',
    menu: 'View',
    after: 'hiddenText',
    run: (): void => showScreen({ name: 'reviews' }),
  },
} satisfies Family['commands'];

function KnowledgeBaseItem(): ReactElement | null {
  const { data: bases } = useEngine('listKnowledgeBases', {});
  if (!bases?.length) return null;
  return <ScreenItem name="reviews" icon={BookOpenCheck} label="Knowledge base" />;
}

async function findStart(): Promise<Place | undefined> {
  const bases = await call('listKnowledgeBases', {});
  return bases.length > 0 ? { section: DOCUMENT_KIND, screen: { name: 'reviews' } } : undefined;
}

export const commonplace: Family = {
  commands,
  screens: {
    reviews: {
      render: ({ showsRuns }) => <ReviewsScreen showsRuns={showsRuns} />,
      manualPage: 'reviews.md',
    },
    run: {
      render: (screen) => <RunScreen screen={screen} />,
      parent: 'reviews',
      manualPage: 'reviews.md',
    },
  },
  kinds: {
    [DOCUMENT_KIND]: { manualPage: 'typed-documents.md' },
    [RESULT_KIND]: {
      icon: ClipboardCheck,
      manualPage: 'reviews.md',
      tabs: [
        {
          id: 'review',
          label: 'Review',
          render: (record) => <ReviewTab key={record.key} record={record} />,
        },
      ],
      SidebarParent: KnowledgeBaseItem,
    },
  },
  RecordButtons: StartButton,
  findStart,
  sample: NOTE_SAMPLE,
};
