const LESS_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export function wantsLessMotion(): boolean {
  return LESS_MOTION.matches;
}
