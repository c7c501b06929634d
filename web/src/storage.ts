/** Uses the browser's storage. Where that is forbidden or full, the page does without. */
export function withStorage<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
