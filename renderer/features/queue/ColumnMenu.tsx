import { Columns3 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuLabel, MenuToggle } from '../../ui/Menu.tsx';
import type { QueueTable } from './use-queue-table.ts';

export function ColumnMenu({ table }: { table: QueueTable }): ReactElement {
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
    </Menu>
  );
}
