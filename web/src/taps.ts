// When what is under a finger changes, the rest of a double tap must not press the new thing.

const DOUBLE_TAP_MS = 500;

let timer: ReturnType<typeof setTimeout> | undefined;

/** Makes the page deaf to taps until they have paused. */
export function ignoreStrayTaps(): void {
  document.body.classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
}

addEventListener("pointerdown", () => {
  if (document.body.classList.contains("settling")) ignoreStrayTaps();
});
