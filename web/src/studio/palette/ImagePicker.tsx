import { type ReactNode, useEffect, useState } from "react";
import { Header, ListBox, ListBoxItem, ListBoxSection, useFilter } from "react-aria-components";
import { saving } from "../folder/open";
import { project, useAnswer } from "../project";
import { Dialog } from "../ui/Dialog";
import { Search } from "../ui/Search";
import { ImagePicture } from "./ImagePicture";
import { useSelectedInView } from "./inView";
import "./palette.css";

/** A folder can hold a whole pack of art. A search brings the rest within this. */
const MOST_OWN = 120;

interface Props {
  /** The image that is chosen now, as the game writes it. */
  value?: unknown;
  onChange: (image: string) => void;
  takesFocus?: boolean;
}

/** The game's own images and the built-in ones, as a grid that can be searched. */
export function ImagePicker({ value, onChange, takesFocus = true }: Props): ReactNode {
  const choices = useAnswer("imageChoices", null);
  const [sought, setSought] = useState("");
  const { contains } = useFilter({ sensitivity: "base" });
  const matching = (all: string[] = []): string[] =>
    [...new Set(all)].filter((image) => contains(labelOf(image), sought.trim()));
  const own = matching([...(choices?.named ?? []), ...(choices?.files ?? [])]);
  const more = own.length > MOST_OWN ? ` (${MOST_OWN} of ${own.length}; search for the rest)` : "";
  const shownOwn = own.slice(0, MOST_OWN);
  const groups = [
    { title: `This game's${more}`, images: shownOwn },
    { title: "Built in", images: matching(choices?.builtIn) },
  ].filter(({ images }) => images.length > 0);
  const list = useSelectedInView(JSON.stringify(value));
  const files = new Set(choices?.files);
  const unread = JSON.stringify(shownOwn.filter((it) => files.has(it) && !project.files.has(it)));
  useEffect(() => {
    // One that can't be fetched has no picture here, and the folder says why if it is chosen.
    saving
      .get()
      ?.mirror.fetch(JSON.parse(unread))
      .catch(() => {});
  }, [unread]);
  return (
    <div className="image-picker">
      <Search label="Search pictures" value={sought} onChange={setSought} takesFocus={takesFocus} />
      <ListBox
        ref={list}
        className="swatches scrolls"
        aria-label="Pictures"
        layout="grid"
        selectionMode="single"
        escapeKeyBehavior="none"
        selectedKeys={typeof value === "string" ? [value] : []}
        // Choosing the same one again takes it out of the set.
        onSelectionChange={(keys) => onChange(String([...keys][0] ?? value))}
        renderEmptyState={() => <p className="muted no-swatches">No picture has that name.</p>}
      >
        {groups.map(({ title, images }) => (
          <ListBoxSection key={title} id={`\n${title}`}>
            <Header className="heading">{title}</Header>
            {images.map((image) => (
              <ListBoxItem key={image} id={image} className="swatch" textValue={labelOf(image)}>
                <ImagePicture image={image} size={32} />
                <span className="swatch-name" title={image}>
                  {labelOf(image).split("/").at(-1)}
                </span>
              </ListBoxItem>
            ))}
          </ListBoxSection>
        ))}
      </ListBox>
    </div>
  );
}

/** It closes once a picture is chosen. */
export function ImageDialog({
  value,
  onChange,
  onClose,
}: Props & { onClose: () => void }): ReactNode {
  const choose = (image: string): void => {
    onChange(image);
    onClose();
  };
  return (
    <Dialog title="Choose a picture" onClose={onClose}>
      <ImagePicker value={value} onChange={choose} />
    </Dialog>
  );
}

function labelOf(image: string): string {
  return image.startsWith("builtin:") ? image.slice(8).replaceAll("_", " ") : image;
}
