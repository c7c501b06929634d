const SHORTEST_REST_MS = 40;
/** The rest after a piece of work is this many times as long as the work was. */
const REST_PER_WORK = 4;

/**
 * Gives a function that asks for `work`. It is done at once after a quiet spell. Asked for again
 * and again, as in a stroke, it takes a fifth of the time at most, and the last request is never lost.
 */
export function paced(work: () => void): () => void {
  let [isWaiting, restsUntil] = [false, 0];
  function run(): void {
    const began = performance.now();
    isWaiting = false;
    work();
    const ended = performance.now();
    restsUntil = ended + Math.max(SHORTEST_REST_MS, REST_PER_WORK * (ended - began));
  }
  return () => {
    if (!isWaiting) setTimeout(run, restsUntil - performance.now());
    isWaiting = true;
  };
}
