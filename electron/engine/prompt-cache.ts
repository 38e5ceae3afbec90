// Many answers share a prompt, and it is the longer text, so what follows from it is worked out once.
import { LRUCache } from 'lru-cache';

const MOST_PROMPTS = 64;
/** A prompt with a picture or a book in it has millions of characters, and is seldom shared. */
const MOST_CHARACTERS = 4_000_000;

/** Remembers what `make` gives for the latest prompts. It keeps the very latest, however long that is. */
export function promptCache<Value extends NonNullable<unknown>, Context = unknown>(
  make: (prompt: string, context: Context) => Value,
): LRUCache<string, Value, Context> {
  return new LRUCache<string, Value, Context>({
    max: MOST_PROMPTS,
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (_value, prompt) => Math.min(prompt.length + 1, MOST_CHARACTERS),
    memoMethod: (prompt, _stale, { context }) => make(prompt, context),
  });
}
