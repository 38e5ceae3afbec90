// The two changes that a reviewer can make to a conversation.
import { call } from '../../app/engine.ts';
import { announce, writeTo } from '../../app/writes.ts';

/** The mask is worked out when the write is sent, so that two quick presses cancel out. */
export async function toggleMask(key: number, turn: number): Promise<void> {
  const result = await writeTo(key, ({ revision, conversation }) => {
    const isMasked = conversation?.turns[turn]?.mask !== 'masked';
    return call('review', { key, revision, change: { mask: { turn, isMasked } } });
  });
  announce(result);
}

export async function swapPair(key: number): Promise<void> {
  announce(await writeTo(key, ({ revision }) => call('swapPair', { key, revision })));
}
