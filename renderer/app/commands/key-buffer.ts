// Between a verdict or a step and the next record, keys would land on the record that is leaving.
// They are buffered until the next one is on screen.
import { flushSync } from 'react-dom';

let movesUnderWay = 0;
let isReplaying = false;
let waiting: KeyboardEvent[] = [];
let replay: (event: KeyboardEvent) => void = () => {};

/** Tells whether the key that is being handled was pressed before the record was on screen. */
export const isReplayingKey = (): boolean => isReplaying;

/** Tells whether a verdict or a step is on its way to the next record. */
export const isMoving = (): boolean => movesUnderWay > 0;

export function onBufferedKey(handler: typeof replay): void {
  replay = handler;
}

/** Keeps the key from the page while keys are being buffered. */
export function bufferKey(event: KeyboardEvent): void {
  if (movesUnderWay === 0) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) waiting.push(event);
}

/** Each key has to find the screen as the one before it has left it. */
function replayKey(event: KeyboardEvent): void {
  isReplaying = true;
  try {
    flushSync(() => replay(event));
  } finally {
    isReplaying = false;
  }
}

export async function withKeysBuffered(work: () => Promise<unknown>): Promise<void> {
  movesUnderWay += 1;
  try {
    await work();
  } finally {
    // The next record must have rendered, and offered its commands, before a key reaches it.
    flushSync(() => {});
    movesUnderWay -= 1;
    // A replayed key can begin another move, which buffers the rest again.
    while (movesUnderWay === 0 && waiting[0]) {
      const [next] = waiting;
      waiting = waiting.slice(1);
      replayKey(next);
    }
  }
}
