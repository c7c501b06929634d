import type { ReactNode } from "react";
import { useStore } from "../../store";
import { project } from "../project";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { combined, ownLines } from "./differences";
import type { Content } from "./folder";
import type { Saving } from "./saving";

const MOST_LINES = 30;

interface Props {
  saving: Saving;
  onClose: () => void;
}

/** Asks which version to go on with, of files that were changed here and elsewhere at once. */
export function CrossingDialog({ saving, onClose }: Props): ReactNode {
  const crossed = useStore(saving.mirror.crossed);
  useStore(project.changed);
  const bases = new Map(saving.mirror.unwritten().map(({ path, before }) => [path, before]));
  const files = [...crossed].map(([path, theirs]) => {
    const mine = project.files.get(path) ?? null;
    return { path, mine, theirs, both: combined(bases.get(path) ?? null, mine, theirs) };
  });
  const choose = (side: "mine" | "theirs" | "both") => () => {
    saving.versions.keepEdits();
    saving.mirror.settle(new Map(files.map((file) => [file.path, file[side] ?? null])));
  };
  const canCombine = files.every(({ both }) => both);
  return (
    <Dialog title="Two changes crossed" isWide onClose={onClose}>
      <p>
        Another program or tab changed the game before your last edit was saved. Choose the version
        to go on with. Both are kept in History, and nothing more is saved until you choose.
      </p>
      <div className="crossing scrolls">
        {files.map(({ path, mine, theirs }) => (
          <section key={path} aria-label={path}>
            <Side title={`Yours · ${path}`} content={mine} other={theirs} />
            <Side title={`Theirs · ${path}`} content={theirs} other={mine} />
          </section>
        ))}
      </div>
      <footer>
        <Button onPress={choose("theirs")}>Take theirs</Button>
        <Button look={canCombine ? undefined : "main"} onPress={choose("mine")}>
          Keep mine
        </Button>
        {canCombine && (
          <Button look="main" onPress={choose("both")}>
            Keep both changes
          </Button>
        )}
      </footer>
    </Dialog>
  );
}

function Side(props: { title: string; content: Content; other: Content }): ReactNode {
  const { title, content, other } = props;
  const lines = content ? ownLines(content, other) : [];
  const size = content && `${content.length.toLocaleString("en")} bytes`;
  return (
    <div>
      <h3 className="cut-short">{title}</h3>
      {lines.length === 0 ? (
        <p className="muted">{size ? `The file has ${size}.` : "The file is deleted."}</p>
      ) : (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
        <pre tabIndex={0}>
          {lines.slice(0, MOST_LINES).map(([number, line]) => (
            <div key={number}>
              <span className="muted">{String(number).padStart(4)} </span>
              {line}
            </div>
          ))}
          {lines.length > MOST_LINES && (
            <div className="muted">and {lines.length - MOST_LINES} more</div>
          )}
        </pre>
      )}
    </div>
  );
}
