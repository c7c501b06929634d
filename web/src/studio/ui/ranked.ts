// The order in which a search gives what it finds.

const folded = (text: string): string =>
  text
    .normalize("NFD")
    .replaceAll(/\p{M}|…/gu, "")
    .trim()
    .toLowerCase();

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** Those with this very label, then those that begin with it, have it, or are explained by it. */
export function ranked<T extends { label: string }>(
  all: T[],
  search: string,
  explanationOf: (item: T) => string,
): T[] {
  const sought = folded(search);
  if (!sought) return all;
  const parts = wordsOf(sought);
  const beginsWords = (text: string): boolean => {
    const words = wordsOf(text);
    return parts.length > 0 && parts.every((part) => words.some((it) => it.startsWith(part)));
  };
  const ranks: T[][] = [[], [], [], [], []];
  for (const item of all) {
    const label = folded(item.label);
    const rank = [
      label === sought,
      label.startsWith(sought),
      beginsWords(label),
      label.includes(sought),
      beginsWords(`${label} ${folded(explanationOf(item))}`),
    ].indexOf(true);
    ranks[rank]?.push(item);
  }
  return ranks.flat();
}
