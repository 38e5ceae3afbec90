interface Memory<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Gives what a map holds for a key, and makes and stores it the first time. */
export function memoised<Key, Value>(
  memory: Memory<Key, Value>,
  key: Key,
  make: () => Value,
): Value {
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key) as Value;
}

/** Makes a value when it is first asked for, so that a command which does not need it starts sooner. */
export function lazily<Value extends object>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}
