/** Chromium's Keyboard Lock, which works in full screen only. */
interface Keyboard {
  lock: (codes: string[]) => Promise<void>;
}

/** With Ctrl, these close the tab or open another. W is at Z's place on a French keyboard. */
const BROWSERS_OWN = ["KeyW", "KeyZ", "KeyT", "KeyN", "KeyQ", "KeyA", "Tab"];

export function toggleFullScreen(): void {
  const page = document.documentElement;
  (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen()).catch(
    () => {},
  );
}

/** The browser keeps the Esc that ends full screen to itself, so `onLeave` stands in for it. */
export function followFullScreen(onLeave: () => void, signal: AbortSignal): void {
  const { keyboard } = navigator as { keyboard?: Keyboard };
  function follow(): void {
    if (document.fullscreenElement) keyboard?.lock(BROWSERS_OWN).catch(() => {});
    else onLeave();
  }
  document.addEventListener("fullscreenchange", follow, { signal });
}
