import { useEffect, useState } from "react";
import { Refusal, RETRY_MS, trouble } from "./client";
import { pause } from "../pause";

/** A page that is returned to is drawn whole at once, so that the browser can scroll to its place. */
const lastAnswers = new Map<string, unknown>();

/** The latest answer of `load`, which must keep its identity between renders. */
export function usePolled<T>(name: string, load: () => Promise<T>, everyMs: number): T | undefined {
  const [latest, setLatest] = useState(lastAnswers.get(name) as T | undefined);
  useEffect(() => {
    const stop = new AbortController();
    async function poll(): Promise<void> {
      while (!stop.signal.aborted) {
        try {
          const answer = await load();
          if (stop.signal.aborted) return;
          lastAnswers.set(name, answer);
          setLatest(answer);
          await pause(everyMs);
        } catch (error) {
          if (error instanceof Refusal) trouble.set(error.message);
          await pause(RETRY_MS);
        }
      }
    }
    void poll();
    return () => stop.abort();
  }, [name, load, everyMs]);
  return latest;
}
