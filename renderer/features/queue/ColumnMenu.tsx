import { Columns3 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Selection } from '#shared/queue.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem, MenuLabel, MenuToggle } from '../../ui/Menu.tsx';
import { attachByDialog } from '../attach/start.ts';
import type { QueueColumn } from './columns.tsx';
import { KeyColumnDialog } from './KeyColumnDialog.tsx';
import type { QueueColumns } from './use-columns.ts';

interface ColumnMenuProps {
  columns: QueueColumns;
  selection: Selection;
}

export function ColumnMenu({ columns, selection }: ColumnMenuProps): ReactElement {
  const [isAdding, setAdding] = useState(false);
  const togglesOf = (source: QueueColumn['source']): ReactElement[] =>
    columns.all
      .filter((column) => column.source === source && !column.isFixed)
      .map((column) => (
        <MenuToggle
          key={column.id}
          checked={columns.shown.includes(column)}
          onChange={(checked) => columns.setShown(column.id, checked)}
        >
          <span className={`truncate key-name ${source && source !== 'question' ? 'mono' : ''}`}>
            {column.label}
          </span>
          {columns.isHiddenAsEmpty(column) && <small className="muted">empty so far</small>}
        </MenuToggle>
      ));
  const questions = togglesOf('question');
  return (
    <>
      <Menu trigger={<Button icon={Columns3} look="quiet" label="Choose columns" />}>
        <MenuLabel>Columns</MenuLabel>
        {togglesOf(undefined)}
        <MenuItem onSelect={columns.reset}>Reset the columns</MenuItem>
        {questions.length > 0 && <MenuLabel>Rubric questions</MenuLabel>}
        {questions}
        <MenuLabel>From other files</MenuLabel>
        {togglesOf('attached')}
        <MenuItem onSelect={attachByDialog}>Attach columns…</MenuItem>
        <MenuLabel>The records' keys</MenuLabel>
        <MenuItem onSelect={() => setAdding(true)}>Any other key…</MenuItem>
        {togglesOf('own')}
      </Menu>
      {isAdding && (
        <KeyColumnDialog
          selection={selection}
          onAdd={(path) => columns.setShown(path, true)}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}
