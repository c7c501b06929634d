import { CircleAlert, Info, X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "../../store";
import { dismiss, notices } from "../notices";
import { IconButton } from "../ui/Button";

export function Notices(): ReactNode {
  return (
    <div className="notices" aria-live="polite">
      {useStore(notices).map((notice) => (
        <div key={notice.text} className="notice" data-tone={notice.tone}>
          {notice.tone === "error" ? <CircleAlert aria-hidden /> : <Info aria-hidden />}
          <p>{notice.text}</p>
          <IconButton icon={X} label="Dismiss" onPress={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
