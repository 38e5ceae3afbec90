// Between a verdict or a step and the next record, keys would land on the record that is leaving.
// They are held until the next one is on screen.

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
    // The next record renders, and offers its commands, before this timer fires.
    await new Promise((resolve) => setTimeout(resolve));
    holds -= 1;
    // A replayed key can begin another move, which holds the rest again.
    while (holds === 0 && waiting[0]) {
      const [next] = waiting;
      waiting = waiting.slice(1);
      replay(next);
    }
  }
}
