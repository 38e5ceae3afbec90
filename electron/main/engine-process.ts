// This utility process holds one workspace open, so that the database never blocks a window.

import { flushCompileCache } from 'node:module';
import { Engine } from '#engine/engine.ts';
import { explain } from '#engine/files/system-errors.ts';
import { BackgroundWork } from './background-work.ts';
import type { EngineCall, FromEngine, ToEngine } from './engine-messages.ts';
import { RunningJobs } from './running-jobs.ts';

const LOOK_EVERY_MS = 500;

function send(message: FromEngine): void {
  process.parentPort.postMessage(message);
}

function serve(engine: Engine): void {
  const jobs = new RunningJobs(send);
  const background = new BackgroundWork(engine, jobs);
  const looking = setInterval(() => background.look(), LOOK_EVERY_MS);

  const answer = ({ job, name, request, author }: EngineCall): void => {
    if (name === 'importFiles') background.giveWayToImport();
    jobs.startCall(job, (handle) =>
      engine.run(name, request as never, { job: handle, author, isInWindow: true }),
    );
  };
  const close = async (): Promise<void> => {
    clearInterval(looking);
    await jobs.cancelAll();
    engine[Symbol.dispose]();
    flushCompileCache();
    process.exit(0);
  };
  process.parentPort.on('message', ({ data }: { data: ToEngine }) => {
    if (data.type === 'call') answer(data);
    else if (data.type === 'cancel') jobs.cancel(data.job);
    else void close();
  });
}

try {
  const [path = '', backup] = process.argv.slice(2);
  const engine = new Engine(path);
  if (backup) await engine.run('restoreWorkspace', { backup });
  engine.workspaceFile.open({ creates: true });
  serve(engine);
  send({ type: 'opened', outcome: { ok: true, value: null } });
} catch (error) {
  send({ type: 'opened', outcome: { ok: false, failure: explain(error) } });
}
