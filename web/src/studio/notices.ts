// Short messages in the corner of the page.

import { Store } from "../store";

export interface Notice {
  text: string;
  tone: "note" | "error";
}

const SHOWN_MS = { note: 6000, error: 12_000 };
const MOST_SHOWN = 3;

export const notices = new Store<Notice[]>([]);

export function notify(text: string, tone: Notice["tone"] = "note"): void {
  if (notices.get().some((shown) => shown.text === text)) return;
  const notice = { text, tone };
  notices.set([...notices.get(), notice].slice(-MOST_SHOWN));
  setTimeout(() => dismiss(notice), SHOWN_MS[tone]);
}

export function dismiss(notice: Notice): void {
  notices.set(notices.get().filter((shown) => shown !== notice));
}
