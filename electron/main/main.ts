import { join } from 'node:path';
import { app, Menu } from 'electron';
import { dataFolder, isWorkspacePath } from '#engine/locations.ts';
import { openBridge } from './bridge.ts';
import { Desk } from './desk.ts';
import { type LaunchRequest, launchRequest } from './launch-request.ts';
import { lockDown } from './lockdown.ts';
import { registerScheme, serveRenderer } from './protocol.ts';
import { createWindow } from './window.ts';

async function openDesk(request: LaunchRequest): Promise<Desk> {
  await app.whenReady();
  lockDown();
  serveRenderer();
  const desk = new Desk(createWindow());
  openBridge(desk);
  desk.launch(request);
  app.once('will-quit', (event) => {
    // The engine is given time to finish its transaction and close the workspace.
    event.preventDefault();
    void desk.close().finally(() => app.exit());
  });
  return desk;
}

function bringForward(desk: Desk, request: LaunchRequest): void {
  if (request.workspace || request.paths.length > 0) desk.launch(request);
  if (desk.window.isMinimized()) desk.window.restore();
  desk.window.focus();
}

function run(request: LaunchRequest): void {
  // On Linux the window stays blank where OpenGL fails, as it does on a virtual display and with
  // conda-forge's build. Text needs no GPU.
  if (process.platform === 'linux') app.commandLine.appendSwitch('disable-gpu');
  registerScheme();
  Menu.setApplicationMenu(null);
  const ready = openDesk(request);
  app.on('second-instance', (_event, _argv, _folder, theirs) => {
    void ready.then((desk) => bringForward(desk, theirs as LaunchRequest));
  });
  app.on('open-file', (event, path) => {
    event.preventDefault();
    const opened = isWorkspacePath(path) ? { workspace: path, paths: [] } : { paths: [path] };
    void ready.then((desk) => bringForward(desk, opened));
  });
  app.on('window-all-closed', () => app.quit());
}

// Chromium's caches go in a folder of their own, apart from the user's workspaces.
app.setPath('userData', join(dataFolder(), 'window'));
const request = launchRequest();
if (app.requestSingleInstanceLock(request)) run(request);
else app.quit();
