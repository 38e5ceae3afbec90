import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import type { Job } from './job.ts';
import { defaultWorkspacePath } from './locations.ts';
import { recheckAll } from './operations/recheck.ts';
import { refreshKinds } from './records/kinds.ts';
import { openWorkspace, type Workspace } from './workspace.ts';

/** The workspace that an engine works on. Some operations need none, so it is opened on demand. */
export class WorkspaceFile {
  readonly path: string;
  readonly #named: string | undefined;
  #workspace: Workspace | undefined;
  #outsideVersion: number | undefined;

  constructor(named?: string) {
    this.#named = named;
    this.path = resolve(named || defaultWorkspacePath());
  }

  get opened(): Workspace | undefined {
    return this.#workspace;
  }

  get exists(): boolean {
    return this.#workspace !== undefined || existsSync(this.path);
  }

  /** A named workspace is made only on request, so that a mistyped name is not taken for an empty one. */
  open({ creates = false } = {}): Workspace {
    if (this.#named && !creates && !this.exists)
      throw new WinnowError(
        'unavailable',
        `There is no workspace at "${this.#named}". "winnow import" creates one.`,
      );
    this.#workspace ??= openWorkspace(this.path);
    return this.#workspace;
  }

  /** A workspace that has to be opened first is brought up to date before the work starts. */
  use<Result>(
    job: Job,
    work: (workspace: Workspace) => Result | Promise<Result>,
    options?: { creates: boolean },
  ): Result | Promise<Result> {
    if (this.#workspace) {
      this.#noticeOtherPrograms(this.#workspace);
      return work(this.#workspace);
    }
    const workspace = this.open(options);
    return recheckAll(workspace, job).then(() => work(workspace));
  }

  /** Another program may have imported a kind file, and records must not be shown by the earlier one. */
  #noticeOtherPrograms({ store }: Workspace): void {
    const version = store.outsideVersion();
    if (version === this.#outsideVersion) return;
    refreshKinds(store);
    this.#outsideVersion = version;
  }

  useIfPresent<Result>(
    job: Job,
    work: (workspace: Workspace | undefined) => Result | Promise<Result>,
  ): Result | Promise<Result> {
    return this.exists ? this.use(job, work) : work(undefined);
  }

  close(): void {
    this.#workspace?.[Symbol.dispose]();
    this.#workspace = undefined;
    this.#outsideVersion = undefined;
  }
}
