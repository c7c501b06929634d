import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Bytes } from "../project";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { Change, Trouble } from "./folder";

/** A browser reads a download after the click has returned. */
const DOWNLOAD_MS = 60_000;

interface Props {
  trouble: Trouble;
  unwritten: Change[];
  onClose: () => void;
}

/** Says why the game can't be saved, and what to do. */
export function TroubleDialog({ trouble, unwritten, onClose }: Props): ReactNode {
  const files = unwritten.flatMap(({ path, after }) => (after ? [{ path, after }] : []));
  return (
    <Dialog title="The game can't be saved" onClose={onClose}>
      <p>
        {trouble.message} {trouble.advice || "Once that is mended, your edits save themselves."}
      </p>
      {trouble.command && <code className="command-line">{trouble.command}</code>}
      <p className="muted">
        {files.length === 0
          ? "All of your edits so far are saved. The studio keeps trying."
          : "The studio keeps trying, and you can go on working. If you have to leave, " +
            "download what is not saved, and put it in the game's folder later."}
      </p>
      {files.length > 0 && (
        <div className="downloads scrolls">
          {files.map(({ path, after }) => (
            <Button key={path} icon={Download} onPress={() => download(path, after)}>
              <span className="cut-short">Download {path}</span>
            </Button>
          ))}
        </div>
      )}
      <footer>
        <Button look="main" onPress={onClose}>
          Go on working
        </Button>
      </footer>
    </Dialog>
  );
}

function download(path: string, bytes: Bytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = path.split("/").at(-1)!;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}
