// Keeps a tap that was meant for something else from answering a question.

import { useEffect, useRef, useState } from "react";
import type { Panel } from "./messages";

/** How long a new question takes no tap. A thumb that is drumming on Jump starts it anew. */
const READING_MS = 500;

interface Guard {
  isUnread: boolean;
  /** For each press on the panel. */
  press: () => void;
  /** Whether a click counts. If it does, the next question is unread, even if it looks the same. */
  click: (event: { type: string; detail: number }) => boolean;
}

/** A menu is opened on purpose, and so is unread only when it takes another panel's place. */
export function useUnread(panel: Panel, isTyping: boolean): Guard {
  const isMenu = ["Title", "Menu", "Credits"].includes(panel.kind);
  const question = JSON.stringify([
    panel.kind,
    panel.heading,
    panel.kind === "Dialog" && panel.body,
    panel.items.map((item) => item.label),
  ]);
  const [read, setRead] = useState(isMenu ? question : null);
  const [wait, setWait] = useState({ ms: READING_MS });
  /** The question that the last press began on, if that had been read. */
  const pressed = useRef<string | null>(null);
  const isUnread = isTyping || read !== question;

  useEffect(() => {
    if (!isUnread || isTyping) return;
    const timer = setTimeout(() => setRead(question), wait.ms);
    return () => clearTimeout(timer);
  }, [isUnread, isTyping, question, wait]);

  return {
    isUnread,
    press: () => {
      pressed.current = isUnread ? null : question;
      if (isUnread) setWait({ ms: READING_MS });
    },
    click: ({ type, detail }) => {
      // A screen reader's click has no press. A finger that was down before has none here either.
      const counts =
        !isUnread && ((type === "click" && detail === 0) || pressed.current === question);
      pressed.current = null;
      if (counts && !isMenu) setRead(null);
      return counts;
    },
  };
}
