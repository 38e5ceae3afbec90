// The one way into the engine. The window and the command line both call `run`, so a guard exists
// once, and neither can do what the other refuses.
import {
  checkRequest,
  type EngineOperation,
  engineOperations,
  type RequestOf,
} from '#shared/contract.ts';
import { withPlainCause } from './files/system-errors.ts';
import { Job } from './job.ts';
import type { Reply } from './operations/handler.ts';
import { handlers } from './operations/index.ts';
import { systemUser } from './system-user.ts';
import type { Caller } from './workspace.ts';
import { WorkspaceFile } from './workspace-file.ts';

export { type Caller, Job };

function rethrow(error: unknown): never {
  throw withPlainCause(error);
}

export class Engine implements Disposable {
  readonly workspaceFile: WorkspaceFile;

  /** Without a path, it works on the default workspace. Nothing is opened until it is needed. */
  constructor(workspacePath?: string) {
    this.workspaceFile = new WorkspaceFile(workspacePath);
  }

  /** It gives a promise only where the operation has to wait for something. */
  run<Name extends EngineOperation>(
    name: Name,
    request: RequestOf<Name>,
    { author = systemUser(), job = new Job(), ...rest }: Partial<Caller> = {},
  ): Reply<Name> {
    const checked = checkRequest<unknown>(engineOperations[name].request, request);
    const caller = { author, job, ...rest };
    try {
      const reply = handlers[name](this.workspaceFile, checked as RequestOf<Name>, caller);
      return reply instanceof Promise ? reply.catch(rethrow) : reply;
    } catch (error) {
      return rethrow(error);
    }
  }

  [Symbol.dispose](): void {
    this.workspaceFile.close();
  }
}
