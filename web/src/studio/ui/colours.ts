const known = new Map<string, string>();

/** A variable of theme.css, such as `accent`, for drawing on a canvas. */
export function themeColour(name: string): string {
  const root = document.documentElement;
  if (!known.has(name)) known.set(name, getComputedStyle(root).getPropertyValue(`--${name}`));
  return known.get(name)!;
}
