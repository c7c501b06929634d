import { useEffect, useState } from "react";
import { Refusal, RETRY_MS, trouble } from "./client";
import { pause } from "./outbox";

/** The latest answer of `load`, which must keep its identity between renders. */
export function usePolled<T>(load: () => Promise<T>, everyMs: number): T | undefined {
  const [latest, setLatest] = useState<T>();
  useEffect(() => {
    const stop = new AbortController();
    async function poll(): Promise<void> {
      while (!stop.signal.aborted) {
        try {
          const answer = await load();
          if (!stop.signal.aborted) setLatest(answer);
          await pause(everyMs);
        } catch (error) {
          if (error instanceof Refusal) trouble.set(error.message);
          await pause(RETRY_MS);
        }
      }
    }
    void poll();
    return () => stop.abort();
  }, [load, everyMs]);
  return latest;
}
