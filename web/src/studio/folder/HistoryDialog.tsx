import { History, ImageOff, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { ListBox, ListBoxItem } from "react-aria-components";
import { notify } from "../notices";
import { project } from "../project";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Empty } from "../ui/Empty";
import type { Folder, Version } from "./folder";
import type { Saving } from "./saving";

const MOST_NAMED = 4;

interface Props {
  saving: Saving;
  onClose: () => void;
}

export function HistoryDialog({ saving, onClose }: Props): ReactNode {
  const [versions, setVersions] = useState<Version[] | Error>();
  useEffect(() => {
    saving.versions.keepEdits();
    saving.versions.allKept.then(() => saving.folder.versions()).then(setVersions, setVersions);
  }, [saving]);
  return (
    <Dialog title="History" isWide onClose={onClose}>
      <div className="history">
        {versions instanceof Error ? (
          <Empty icon={TriangleAlert} title="History can't be read">
            {versions.message}
          </Empty>
        ) : versions?.length === 0 ? (
          <Empty icon={History} title="No earlier versions yet">
            As you work, the studio keeps versions of your game here.
          </Empty>
        ) : (
          versions && <Chooser {...{ saving, onClose, versions }} />
        )}
      </div>
    </Dialog>
  );
}

function Chooser({ saving, onClose, versions }: Props & { versions: Version[] }): ReactNode {
  // The newest is the game as it stands, unless that has been deleted.
  const [chosen, choose] = useState(
    (project.status.get().hasMainFile && versions[1]) || versions[0]!,
  );
  const restore = async () => {
    try {
      await saving.put("Restore an earlier version", await saving.folder.filesOf(chosen));
      notify(`The game is as it was at ${timeOf(chosen)}. Undo takes that back.`);
      onClose();
    } catch (error) {
      notify((error as Error).message, "error");
    }
  };
  const { label, changed, isGood } = chosen;
  const more = changed.length > MOST_NAMED ? ` and ${changed.length - MOST_NAMED} more` : "";
  return (
    <>
      <div
        className="history-list"
        role="presentation"
        onKeyDownCapture={(event) => event.key === "Enter" && void restore()}
      >
        <ListBox
          aria-label="Versions"
          className="menu"
          items={versions}
          selectionMode="single"
          selectionBehavior="replace"
          disallowEmptySelection
          escapeKeyBehavior="none"
          selectedKeys={[chosen.time]}
          onSelectionChange={([time]) => choose(versions.find((it) => it.time === time) ?? chosen)}
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- it is what the dialog is for
          autoFocus
        >
          {(version) => (
            <ListBoxItem id={version.time} className="menu-item" textValue={version.label}>
              <span className="cut-short">{version.label}</span>
              <span className="muted">
                {dayOf(version)}, {timeOf(version)}
                {!version.isGood && " · may have errors"}
              </span>
            </ListBoxItem>
          )}
        </ListBox>
      </div>
      <div className="history-version">
        <Picture folder={saving.folder} version={chosen} />
        <div>
          <h3>{label}</h3>
          <p className="muted">
            {changed.length > 0 && `It changed ${changed.slice(0, MOST_NAMED).join(", ")}${more}. `}
            {!isGood && "It may have errors. "}
            Restoring it is one step, which you can undo.
          </p>
        </div>
        <footer>
          <Button onPress={onClose}>Cancel</Button>
          <Button look="main" onPress={() => void restore()}>
            Restore
          </Button>
        </footer>
      </div>
    </>
  );
}

function Picture({ folder, version }: { folder: Folder; version: Version }): ReactNode {
  const [address, setAddress] = useState<string | null>();
  useEffect(() => {
    let [made, isWanted]: [string | null, boolean] = [null, true];
    const show = (png: BlobPart | null) => {
      if (!isWanted) return;
      made = png && URL.createObjectURL(new Blob([png], { type: "image/png" }));
      setAddress(made);
    };
    folder.pictureOf(version).then(show, () => show(null));
    return () => {
      isWanted = false;
      if (made) URL.revokeObjectURL(made);
    };
  }, [folder, version]);
  return (
    <div className="history-picture">
      {address && <img src={address} alt="The level that was open then" />}
      {address === null && <Empty icon={ImageOff} title="No picture" />}
    </div>
  );
}

function timeOf({ time }: Version): string {
  return new Date(time).toLocaleTimeString();
}

function dayOf({ time }: Version): string {
  const [date, today] = [new Date(time), new Date()];
  if (date.toDateString() === today.toDateString()) return "Today";
  today.setDate(today.getDate() - 1);
  if (date.toDateString() === today.toDateString()) return "Yesterday";
  return date.toLocaleDateString(undefined, { dateStyle: "medium" });
}
