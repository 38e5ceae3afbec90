import { Columns3 } from 'lucide-react';
import type { ReactElement } from 'react';
import { type Cell, POSITION_KIND } from '#shared/families/xray/positions.ts';
import type { RecordDetail } from '#shared/records.ts';
import type { Family } from '../../app/family.ts';
import { showScreen } from '../../app/navigation.ts';
import { CommandButton } from '../../app/shell/CommandButton.tsx';
import { ScreenItem } from '../../app/shell/NavItem.tsx';
import { BoardScreen } from './BoardScreen.tsx';
import { openBoard } from './open.ts';
import { PositionsScreen } from './PositionsScreen.tsx';

declare module '../../app/family.ts' {
  interface FamilyScreens {
    positions: object;
    board: Cell;
  }
  interface FamilyCommands {
    xray: keyof typeof commands;
  }
}

const commands = {
  agree: { label: 'The two positions agree', menu: 'Review', keys: '=', after: 'quickFix' },
  oppose: { label: 'The two positions are opposed', menu: 'Review', keys: '-', after: 'quickFix' },
  unrelated: {
    label: 'The two positions are unrelated',
    menu: 'Review',
    keys: '0',
    after: 'quickFix',
  },
  board: { label: "Show the record's board", menu: 'View', keys: 'b', after: 'hitSource' },
  positions: {
    label: 'Show positions by model and domain',
    menu: 'View',
    after: 'hiddenText',
    run: (): void => showScreen({ name: 'positions' }),
  },
} satisfies Family['commands'];

function BoardButton({ record }: { record: RecordDetail }): ReactElement | null {
  if (record.kind !== POSITION_KIND) return null;
  const [, domain = '', lens = ''] = record.columns;
  return (
    <CommandButton command="board" icon={Columns3} onClick={() => openBoard({ domain, lens })}>
      Board
    </CommandButton>
  );
}

export const xray: Family = {
  commands,
  screens: {
    positions: { render: () => <PositionsScreen />, manualPage: 'positions.md' },
    board: {
      render: ({ domain, lens }) => (
        <BoardScreen key={`${domain} ${lens}`} cell={{ domain, lens }} />
      ),
      parent: 'positions',
      manualPage: 'positions.md',
    },
  },
  kinds: {
    [POSITION_KIND]: {
      manualPage: 'positions.md',
      SidebarChildren: () => (
        <ScreenItem name="positions" icon={Columns3} label="Compare" className="nested" />
      ),
    },
  },
  RecordButtons: BoardButton,
};
