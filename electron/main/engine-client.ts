import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { app, type UtilityProcess, utilityProcess } from 'electron';
import type { EngineOperation, WindowEvent } from '#shared/contract.ts';
import { type Outcome, unwrap, WinnowError } from '#shared/errors.ts';
import type { FromEngine, ToEngine } from './engine-messages.ts';

const CLOSE_GRACE_MS = 5000;

const STOPPED: Outcome<never> = {
  ok: false,
  failure: {
    code: 'unavailable',
    message: "Winnow's engine stopped before it could answer. Check the record, then try again.",
    details: [],
  },
};

interface EngineProcess {
  child: UtilityProcess;
  exited: Promise<void>;
}

/** Owns the utility process for one workspace, and starts it again if it dies. */
export class EngineClient {
  readonly path: string;
  readonly #notify: (event: WindowEvent) => void;
  readonly #pending = new Map<string, (outcome: Outcome<unknown>) => void>();
  #connection: Promise<EngineProcess> | undefined;
  #isClosed = false;

  constructor(path: string, notify: (event: WindowEvent) => void) {
    this.path = path;
    this.#notify = notify;
  }

  /** Rejects when the workspace cannot be opened. A backup is first put in its place. */
  async start(backup?: string): Promise<void> {
    this.#connection = this.#spawn(backup);
    await this.#connection;
  }

  /** The engine checks the request. */
  async run(
    name: EngineOperation,
    request: unknown,
    { author, job = randomUUID() }: { author: string; job?: string },
  ): Promise<unknown> {
    await this.#connect();
    const outcome = new Promise<Outcome<unknown>>((resolve) => this.#pending.set(job, resolve));
    await this.#send({ type: 'call', job, name, request, author });
    return unwrap(await outcome);
  }

  async cancel(job: string): Promise<void> {
    await this.#send({ type: 'cancel', job });
  }

  async close(): Promise<void> {
    const connection = await this.#connection?.catch(() => undefined);
    this.#isClosed = true;
    if (!connection) return;
    connection.child.postMessage({ type: 'close' } satisfies ToEngine);
    const timer = setTimeout(() => connection.child.kill(), CLOSE_GRACE_MS);
    await connection.exited;
    clearTimeout(timer);
  }

  async #send(message: ToEngine): Promise<void> {
    (await this.#connect()).child.postMessage(message);
  }

  #connect(): Promise<EngineProcess> {
    if (this.#isClosed) throw new WinnowError('cancelled', 'The workspace was closed.');
    this.#connection ??= this.#spawn();
    return this.#connection;
  }

  async #spawn(backup?: string): Promise<EngineProcess> {
    const script = join(import.meta.dirname, 'engine.js');
    const args = backup ? [this.path, backup] : [this.path];
    const child = utilityProcess.fork(script, args, {
      serviceName: 'Winnow engine',
      // The engine and its threads start sooner from compiled code, which is kept with the page's.
      env: { ...process.env, NODE_COMPILE_CACHE: join(app.getPath('userData'), 'Code Cache/node') },
    });
    const opened = Promise.withResolvers<Outcome<null>>();
    let wasServing = false;
    const exited = Promise.withResolvers<void>();
    child.on('message', (message: FromEngine) => {
      if (message.type === 'opened') opened.resolve(message.outcome);
      else if (message.type === 'result') this.#settle(message.job, message.outcome);
      else this.#notify(message);
    });
    child.on('exit', () => {
      this.#connection = undefined;
      for (const job of this.#pending.keys()) this.#settle(job, STOPPED);
      opened.resolve(STOPPED);
      // What the page was waiting for is asked again, which starts another.
      if (wasServing && !this.#isClosed) this.#notify({ type: 'records-changed' });
      exited.resolve();
    });
    const outcome = await opened.promise;
    wasServing = outcome.ok;
    if (!outcome.ok) child.kill();
    unwrap(outcome);
    return { child, exited: exited.promise };
  }

  #settle(job: string, outcome: Outcome<unknown>): void {
    this.#pending.get(job)?.(outcome);
    this.#pending.delete(job);
  }
}
