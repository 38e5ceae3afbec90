// Between a verdict or a step and the next record, keys would land on the record that is leaving.
// They are held until the next one is on screen.
import { flushSync } from 'react-dom';

let holds = 0;
let waiting: KeyboardEvent[] = [];
let replay: (event: KeyboardEvent) => void = () => {};

export function onHeldKey(handler: typeof replay): void {
  replay = handler;
}

/** Takes the key out of the page's hands while keys are being held. */
export function holdKey(event: KeyboardEvent): void {
  if (holds === 0) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) waiting.push(event);
}

export async function holdingKeys(work: () => Promise<unknown>): Promise<void> {
  holds += 1;
  try {
    await work();
  } finally {
    // The next record must have rendered, and offered its commands, before a key reaches it.
    flushSync(() => {});
    holds -= 1;
    // A replayed key can begin another move, which holds the rest again.
    while (holds === 0 && waiting[0]) {
      const [next] = waiting;
      waiting = waiting.slice(1);
      replay(next);
    }
  }
}
