// The native menu is built from the renderer's command table, plus what the system provides.
import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuItem } from '#shared/contract.ts';

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };

const SYSTEM_ITEMS: Record<string, MenuItemConstructorOptions[]> = {
  File: [SEPARATOR, { role: process.platform === 'darwin' ? 'close' : 'quit' }],
  Edit: [SEPARATOR, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }],
  View: [
    SEPARATOR,
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    { role: 'togglefullscreen' },
  ],
};

export function setMenu(items: MenuItem[], run: (id: string) => void): void {
  const menus = [...Map.groupBy(items, ({ menu }) => menu)].map(([label, commands]) => ({
    label,
    submenu: [
      // The page handles keys itself, as only it knows whether the user is typing.
      ...commands.map(({ menu: _, ...item }) => ({
        ...item,
        registerAccelerator: false,
        click: () => run(item.id),
      })),
      ...(SYSTEM_ITEMS[label] ?? []),
    ],
  }));
  const appMenu: MenuItemConstructorOptions[] =
    process.platform === 'darwin' ? [{ role: 'appMenu' }] : [];
  Menu.setApplicationMenu(Menu.buildFromTemplate([...appMenu, ...menus]));
}
