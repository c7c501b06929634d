export function watch(_inputs: string, _label: string): void {}
