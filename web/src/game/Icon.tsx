import type { ReactNode } from "react";

/** Paths on a grid of 8 by 8. */
const PATHS = {
  heart: "M1 1h2v1h1V1h2v1h1v2H6v1H5v1H4v1H3V6H2V5H1V4H0V2h1z",
  coin: "M2 0h4v1h1v6H6v1H2V7H1V1h1zM3.5 2v4h1V2z",
  pause: "M1 1h2v6H1zM5 1h2v6H5z",
  fullScreen: "M0 0h3v1H1v2H0zM5 0h3v3H7V1H5zM0 5h1v2h2v1H0zM7 5h1v3H5V7h2z",
  invite: "M1 1h2v2H1zM0 4h4v3H0zM5 1h2v2H5zM5 4h3v3H5z",
  home: "M3 0h2v1h1v1h1v1h1v1H7v4H5V5H3v3H1V4H0V3h1V2h1V1h1z",
  flag: "M1 0h6v1H6v2h1v1H2v4H1z",
  arrow: "M2 1h2v1h1v1h1v2H5v1H4v1H2z",
};

export function Icon({ of, label }: { of: keyof typeof PATHS; label?: string }): ReactNode {
  return (
    <svg className={`game-icon ${of}`} viewBox="0 0 8 8" aria-label={label} aria-hidden={!label}>
      <path d={PATHS[of]} fillRule="evenodd" />
    </svg>
  );
}
