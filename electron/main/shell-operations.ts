// These operations need a dialog, a menu or a setting.

import { shell } from 'electron';
import type { RequestOf, ResponseOf, ShellOperation } from '#shared/contract.ts';
import type { AppWindow } from './app-window.ts';
import { choosePaths } from './dialogs.ts';
import { setMenu } from './menu.ts';
import { sampleCopy } from './sample.ts';
import { updateSettings } from './settings.ts';

type ShellHandlers = {
  [Name in ShellOperation]: (
    appWindow: AppWindow,
    request: RequestOf<Name>,
  ) => ResponseOf<Name> | Promise<ResponseOf<Name>>;
};

export const shellHandlers: ShellHandlers = {
  session: (appWindow) => appWindow.session(),
  setReviewer: (_appWindow, { name }) => updateSettings({ reviewer: name }),
  choose: (appWindow, request) => choosePaths(appWindow.window, request),
  openWorkspace: (appWindow, { path }) => appWindow.open({ workspace: path, paths: [] }),
  async openSample(appWindow, { sample }) {
    const { workspace, corpus } = await sampleCopy(sample);
    await appWindow.open({ workspace, paths: [corpus], root: corpus, isSample: true });
  },
  listBackups: (appWindow) => appWindow.backups(),
  restoreBackup: (appWindow, { name }) => appWindow.restore(name),
  deleteBackup: (appWindow, { name }) => appWindow.deleteBackup(name),
  reveal: (_appWindow, { path }) => shell.showItemInFolder(path),
  cancelJob: (appWindow, { job }) => appWindow.engine.cancel(job),
  setMenu: (appWindow, { items }) =>
    setMenu(items, (id) => appWindow.notify({ type: 'command', id })),
};
