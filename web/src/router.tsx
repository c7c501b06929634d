import { type ComponentProps, type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import { Store, useStore } from "./store";
import { ignoreStrayTaps } from "./taps";

const path = new Store(location.pathname);
addEventListener("popstate", () => path.set(location.pathname));

export function usePath(): string {
  return useStore(path);
}

export function navigate(to: string): void {
  if (to !== location.pathname + location.search) history.pushState(null, "", to);
  path.set(location.pathname);
  scrollTo(0, 0);
  ignoreStrayTaps();
}

/** False after Back, Forward, a reload or a restored tab, once `markVisited` has been called. */
export function isFirstArrival(): boolean {
  return history.state !== "visited";
}

export function markVisited(): void {
  history.replaceState("visited", "");
}

export function Link({ to, children, ...rest }: { to: string } & ComponentProps<"a">): ReactNode {
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  }
  return (
    <a href={to} onClick={follow} {...rest}>
      {children}
    </a>
  );
}

/** Names the tab and takes the focus, as a freshly loaded page would. */
export function PageTitle({ children }: { children: string }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    document.title = `${children} · Broodling`;
  }, [children]);
  return (
    <h1 ref={heading} tabIndex={-1} dir="auto">
      {children}
    </h1>
  );
}
