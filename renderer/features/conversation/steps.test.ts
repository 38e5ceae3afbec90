import { expect, test } from 'vitest';
import { stepsOf } from './steps.ts';

const calling = (...ids) => ({
  role: 'assistant',
  parts: ids.map((id) => ({ type: 'call', id, name: 'ring' })),
});
const result = (callId) => ({ role: 'tool', callId, parts: [] });

test('a result stands beside its call only if it answers one and follows it', () => {
  const user = { role: 'user', parts: [] };
  const turns = [calling('a', 'b', 'c'), result('b'), result('a'), result('z'), user, result('c')];
  expect(
    stepsOf(turns, 10).map(({ index, results, answers }) => [
      index,
      [...results].map(([call, turn]) => call.id + turn.callId),
      answers?.id,
    ]),
  ).toEqual([
    [10, ['bb', 'aa'], undefined],
    [13, [], undefined],
    [14, [], undefined],
    [15, [], 'c'],
  ]);
});
