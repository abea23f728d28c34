/** Undefined if the browser refuses, as it does when its storage is full or blocked. */
export function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
