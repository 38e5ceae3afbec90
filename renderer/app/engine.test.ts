import { QueryObserver } from '@tanstack/react-query';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { withKeysBuffered } from './commands/key-buffer.ts';
import { queryClient, refreshBetweenMoves } from './engine.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Gives the function by which something on screen asks the engine again. */
function questionOnScreen() {
  const queryFn = vi.fn(() => 'new');
  const observer = new QueryObserver(queryClient, { queryKey: ['q'], queryFn, initialData: 'old' });
  const unsubscribe = observer.subscribe(() => {});
  onTestFinished(() => {
    unsubscribe();
    queryClient.clear();
  });
  return queryFn;
}

test('a change is shown at once while no key is on its way', () => {
  const ask = questionOnScreen();
  refreshBetweenMoves();
  expect(ask).toHaveBeenCalledOnce();
});

test('a change that comes during a move is shown after it, however long that takes', async () => {
  const ask = questionOnScreen();
  const move = Promise.withResolvers();
  const moving = withKeysBuffered(() => move.promise);
  refreshBetweenMoves();
  await vi.advanceTimersByTimeAsync(5000);
  expect(ask).not.toHaveBeenCalled();
  move.resolve();
  await moving;
  await vi.advanceTimersByTimeAsync(5000);
  expect(ask).toHaveBeenCalledOnce();
});
