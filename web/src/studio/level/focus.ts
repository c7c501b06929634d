/** Gives the level's canvas the keys. */
export function focusLevel(): void {
  document.querySelector<HTMLElement>("canvas[aria-label=Level]")?.focus({ preventScroll: true });
}
