// Comparing two versions of a file that were made from the same one.

import type { Bytes } from "../project";
import type { Content } from "./folder";

const LINE_ENDS = [10, 13];

/** Both changes, if they are to separate lines. */
export function combined(base: Content, one: Content, other: Content): Bytes | undefined {
  if (!base || !one || !other || !isText(base)) return undefined;
  const changes = [changeOf(base, one), changeOf(base, other)] as const;
  const [first, second] = changes[0].start <= changes[1].start ? changes : changes.toReversed();
  const between = base.subarray(first.end, second.start);
  if (!between.some((byte) => LINE_ENDS.includes(byte))) return undefined;
  const ends = [base.subarray(0, first.start), base.subarray(second.end)] as const;
  return joined([ends[0], first.bytes, between, second.bytes, ends[1]]);
}

/** The lines that the other lacks, each with its number. A file that isn't text has none. */
export function ownLines(content: Bytes, other: Content): [number, string][] {
  if (!isText(content)) return [];
  const others = new Map<string, number>();
  for (const line of other ? linesOf(other) : []) others.set(line, (others.get(line) ?? 0) + 1);
  return linesOf(content).flatMap((line, place): [number, string][] => {
    const left = others.get(line) ?? 0;
    others.set(line, left - 1);
    return left > 0 ? [] : [[place + 1, line]];
  });
}

export function joined(parts: Uint8Array[]): Bytes {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** The one stretch of `base` that differs, and what is there now. */
function changeOf(base: Bytes, now: Bytes): { start: number; end: number; bytes: Bytes } {
  const shorter = Math.min(base.length, now.length);
  let [start, tail] = [0, 0];
  while (start < shorter && base[start] === now[start]) start++;
  while (start + tail < shorter && base.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return { start, end: base.length - tail, bytes: now.subarray(start, now.length - tail) };
}

const isText = (bytes: Bytes): boolean => !bytes.includes(0);
const linesOf = (bytes: Bytes): string[] => new TextDecoder().decode(bytes).split(/\r\n?|\n/);
