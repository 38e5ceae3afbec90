import { Columns3 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem, MenuLabel, MenuToggle } from '../../ui/Menu.tsx';
import { attachByDialog } from '../attach/start.ts';
import type { KeyColumns, PathColumn } from './use-key-columns.ts';
import type { QueueTable } from './use-queue-table.ts';

export function ColumnMenu({ table, keys }: { table: QueueTable; keys: KeyColumns }): ReactElement {
  const togglesOf = (source: PathColumn['source']): ReactElement[] =>
    keys.all
      .filter((column) => column.source === source)
      .map(({ path, label, isShown }) => (
        <MenuToggle
          key={path}
          checked={isShown}
          onChange={(checked) => keys.setShown(path, checked)}
        >
          {source === 'question' ? (
            <span className="truncate key-name">{label}</span>
          ) : (
            <code className="truncate key-name">{label}</code>
          )}
        </MenuToggle>
      ));
  const own = togglesOf('own');
  const questions = togglesOf('question');
  return (
    <Menu trigger={<Button icon={Columns3} look="quiet" label="Choose columns" />}>
      <MenuLabel>Columns</MenuLabel>
      {table
        .getAllLeafColumns()
        .filter((column) => column.getCanHide())
        .map((column) => (
          <MenuToggle
            key={column.id}
            checked={column.getIsVisible()}
            onChange={(visible) => column.toggleVisibility(visible)}
          >
            {String(column.columnDef.header)}
          </MenuToggle>
        ))}
      {questions.length > 0 && <MenuLabel>Rubric questions</MenuLabel>}
      {questions}
      <MenuLabel>From other files</MenuLabel>
      {togglesOf('attached')}
      <MenuItem onSelect={attachByDialog}>Attach columns…</MenuItem>
      {own.length > 0 && <MenuLabel>The records' keys</MenuLabel>}
      {own}
    </Menu>
  );
}
