import { expect, onTestFinished, test, vi } from 'vitest';
import { Corpus } from '../engine/testing/corpus.ts';
import { BackgroundWork } from './background-work.ts';
import { RunningJobs } from './running-jobs.ts';

const PROGRESS = { label: 'Exporting', done: 1 };
const ANSWER = 'The harbour opens at dawn, and the ferry leaves when the tide has turned.';
const TWINS = ['a', 'b'].map((id) => ({ id, prompt: 'When do we sail?', completion: ANSWER }));

/** Gives a window's engine that has only its indexing left to do. The test moves the clock. */
async function afterImport() {
  const corpus = await Corpus.holding(TWINS);
  const messages = [];
  const jobs = new RunningJobs((message) => messages.push(message));
  const background = new BackgroundWork(corpus.engine, jobs);
  const settled = (...but) => Promise.all(jobs.allBut(...but).map(({ done }) => done));
  background.look();
  await settled();
  messages.length = 0;
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());

  /** Starts the indexing, and lets it meet a call that has been running for a minute. */
  const indexBesideCall = async (progress) => {
    const call = Promise.withResolvers();
    background.look();
    jobs.startCall('call', async (job) => {
      await null;
      vi.advanceTimersByTime(60_000);
      job.report(progress);
      background.look();
      await call.promise;
    });
    await settled('call');
    call.resolve();
    await settled();
  };
  const changes = () => messages.filter(({ type }) => type === 'records-changed').length;
  const twins = () => corpus.ids('has:near-duplicate');
  return { background, settled, indexBesideCall, changes, twins };
}

test('indexing stops for a long job, starts no preview anew, and goes on afterwards', async () => {
  const { background, settled, indexBesideCall, changes, twins } = await afterImport();
  await indexBesideCall(PROGRESS);
  expect([twins(), changes()]).toEqual([[], 0]);

  background.look();
  await settled();
  expect([twins(), changes()]).toEqual([['a', 'b'], 1]);
});

test('indexing goes on beside a slow count', async () => {
  const { indexBesideCall, changes, twins } = await afterImport();
  await indexBesideCall();
  expect([twins(), changes()]).toEqual([['a', 'b'], 1]);
});
