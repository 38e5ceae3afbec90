import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { BrowserWindow } from 'electron';
import { backupFolder, deleteBackup, listBackups } from '#engine/files/backup-folder.ts';
import { defaultWorkspacePath } from '#engine/locations.ts';
import { CHANNELS } from '#shared/channels.ts';
import type { Session, WindowEvent, WorkspaceInfo } from '#shared/contract.ts';
import { toFailure, WinnowError } from '#shared/errors.ts';
import type { Backup } from '#shared/upkeep.ts';
import { grant } from './chosen-paths.ts';
import { EngineClient } from './engine-client.ts';
import type { LaunchRequest } from './launch-request.ts';
import { sampleInWorkspace } from './sample.ts';
import { settings, updateSettings } from './settings.ts';

const MAX_RECENT = 8;

const describe = (path: string): WorkspaceInfo => ({
  path,
  name: basename(path).replace(/\.winnow$/i, ''),
  sample: sampleInWorkspace(path),
});

interface Opening extends LaunchRequest {
  workspace: string;
  isSample?: boolean;
}

/** Holds a window, and the workspace that is open in it. */
export class AppWindow {
  readonly window: BrowserWindow;
  #engine: EngineClient | undefined;
  #problem: string | undefined;
  /** This workspace would not open at launch. */
  #unopened: string | undefined;
  #pendingImport: Session['pendingImport'];
  #launching: Promise<void> = Promise.resolve();
  /** The page on screen still belongs to the previous workspace, whose record keys mean nothing here. */
  #pageIsOutdated = false;

  constructor(window: BrowserWindow) {
    this.window = window;
    window.webContents.on('did-navigate', () => {
      this.#pageIsOutdated = false;
    });
  }

  get engine(): EngineClient {
    if (this.#pageIsOutdated)
      throw new WinnowError('cancelled', 'Another workspace has been opened.');
    if (!this.#engine) throw new WinnowError('unavailable', 'No workspace is open.');
    return this.#engine;
  }

  notify = (event: WindowEvent): void => {
    if (!this.window.isDestroyed()) this.window.webContents.send(CHANNELS.event, event);
  };

  async session(): Promise<Session> {
    await this.#launching;
    const open = this.#engine?.path;
    const { reviewer, recent } = settings();
    const pendingImport = this.#pendingImport;
    const problem = this.#problem;
    this.#pendingImport = undefined;
    this.#problem = undefined;
    return {
      reviewer,
      problem,
      pendingImport,
      workspace: open === undefined ? undefined : describe(open),
      recent: recent
        .filter((path) => path !== open && existsSync(path))
        .map((path) => ({ ...describe(path), token: grant('workspace', path) })),
    };
  }

  /** Opens what the application was started on. A failure is left for the page to show. */
  launch(request: LaunchRequest): void {
    // Files named at launch go where the command line would put them. Otherwise work resumes.
    const lastUsed = request.paths.length === 0 ? settings().recent.find(existsSync) : undefined;
    const workspace = request.workspace ?? lastUsed ?? defaultWorkspacePath();
    this.#launching = this.#launching
      .then(() => this.open({ ...request, workspace }))
      .catch((error) => {
        this.#problem = toFailure(error).message;
        this.#unopened = workspace;
        this.notify({ type: 'session-changed' });
      });
  }

  /** The open workspace stays open when the new one cannot be. */
  async open({ workspace, paths, root, isSample }: Opening): Promise<void> {
    const previous = this.#engine;
    const isAnother = previous?.path !== workspace;
    if (isAnother) {
      const engine = new EngineClient(workspace, this.notify);
      await engine.start();
      this.#engine = engine;
      const recent = [...new Set([workspace, ...settings().recent])];
      updateSettings({ recent: recent.slice(0, MAX_RECENT) });
    }
    const tokens = {
      paths: paths.map((path) => grant('import', path)),
      root: root && grant('import', root),
    };
    this.#pendingImport = paths.length > 0 ? { ...tokens, isSample } : undefined;
    if (previous && isAnother) {
      this.#pageIsOutdated = true;
      this.window.webContents.reload();
      await previous.close();
    } else {
      this.notify({ type: 'session-changed' });
    }
  }

  backups(): Backup[] {
    const path = this.#engine?.path ?? this.#unopened;
    return path === undefined ? [] : listBackups(path);
  }

  #workspaceWithBackup(name: string): string {
    const workspace = this.#engine?.path ?? this.#unopened;
    if (workspace === undefined || !this.backups().some((backup) => backup.name === name))
      throw new WinnowError('not-found', 'That backup is no longer there.');
    return workspace;
  }

  deleteBackup(name: string): void {
    deleteBackup(this.#workspaceWithBackup(name), name);
  }

  /** Whatever comes of it, the page starts afresh on the workspace as it then is. */
  async restore(name: string): Promise<void> {
    const workspace = this.#workspaceWithBackup(name);
    this.#pageIsOutdated = true;
    await this.#engine?.close();
    this.#engine = undefined;
    try {
      const engine = new EngineClient(workspace, this.notify);
      await engine.start(join(backupFolder(workspace), name));
      this.#engine = engine;
    } catch (error) {
      await this.open({ workspace, paths: [] }).catch(() => {});
      this.#problem = toFailure(error).message;
      this.#unopened = workspace;
    }
    this.window.webContents.reload();
  }

  async close(): Promise<void> {
    await this.#launching;
    await this.#engine?.close();
  }
}
