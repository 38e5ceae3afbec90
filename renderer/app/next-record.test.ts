import { expect, onTestFinished, test, vi } from 'vitest';
import { useNavigation } from './navigation.ts';
import { askBehind } from './next-record.ts';

/** The engine answers each request for a row when the test says so. */
function engineThatWaits() {
  const requests = [];
  const call = () => new Promise((answer) => requests.push(answer));
  vi.stubGlobal('window', { winnow: { call } });
  onTestFinished(() => vi.unstubAllGlobals());
  useNavigation.setState({ openQueue: { visited: [{ key: 1, value: 'a' }], at: 0 } });
  const answer = async (index, id) => {
    await vi.waitUntil(() => requests[index]);
    requests[index]({ ok: true, value: [{ id }] });
    await new Promise((resolve) => setTimeout(resolve));
  };
  return { requests, answer };
}

test('a row that is answered after the write is used', async () => {
  const { requests, answer } = engineThatWaits();
  const write = Promise.withResolvers();
  const { row } = askBehind(write.promise);
  expect(requests).toHaveLength(1);
  write.resolve();
  await answer(0, 'after');
  expect([await row, requests.length]).toEqual([{ id: 'after' }, 1]);
});

test('a row that overtakes the write is asked for again once the write has ended', async () => {
  const { requests, answer } = engineThatWaits();
  const write = Promise.withResolvers();
  const { row } = askBehind(write.promise);
  await answer(0, 'before');
  expect(requests).toHaveLength(1);
  write.resolve();
  await answer(1, 'after');
  expect(await row).toEqual({ id: 'after' });
});
