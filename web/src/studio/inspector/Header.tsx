// The head of the Inspector: the ways to the game's lists, and what this form is about.

import { ArrowLeft, ChevronDown, Pencil, Trash2 } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Button as AriaButton } from "react-aria-components";
import { useStore } from "../../store";
import type { Form, FormLink, KeyPath } from "../calls";
import { askToDelete, askToRename } from "../references/asking";
import { currentLevel } from "../selection";
import { IconButton } from "../ui/Button";
import { Menu } from "../ui/Menu";
import { SpritePicture } from "../ui/SpritePicture";
import { keyOf, openForm, startsWith } from "./editing";

export function Places({ form }: { form: Form }): ReactNode {
  const level = useStore(currentLevel);
  const places: FormLink[] = [
    { label: "Game", path: [] },
    { label: "This level", path: ["levels", level] },
    ...form.lists,
  ];
  const isIn = (path: KeyPath): boolean =>
    path.length > 0 ? startsWith(form.path, path) : form.path.length === 0;
  const others = form.otherLists.map(({ label, path }) => ({ label, run: () => openForm(path) }));
  return (
    <nav className="form-places" aria-label="Parts of the game">
      {places.map(({ label, path }) => (
        <AriaButton
          key={keyOf(path)}
          className="button quiet"
          aria-current={isIn(path) || undefined}
          onPress={() => openForm(path)}
        >
          <span className="cut-short">{label}</span>
        </AriaButton>
      ))}
      <Menu label="Other lists" choices={() => others}>
        <AriaButton className="button icon" aria-label="Other lists">
          <ChevronDown aria-hidden />
        </AriaButton>
      </Menu>
    </nav>
  );
}

export function Header({ form, goBack }: { form: Form; goBack?: () => void }): ReactNode {
  const { path, title, noun, sprite, crumbs } = form;
  return (
    <header className="form-header">
      {sprite !== null && <SpritePicture sprite={sprite} size={32} />}
      <div className="spacer cut-short">
        {crumbs.length > 0 && (
          <nav className="crumbs cut-short" aria-label="Breadcrumb">
            {crumbs.map((crumb) => (
              <Fragment key={keyOf(crumb.path)}>
                <AriaButton onPress={() => openForm(crumb.path)}>{crumb.label}</AriaButton>
                {" › "}
              </Fragment>
            ))}
          </nav>
        )}
        <div className="form-title">
          <h2 className="cut-short" dir="auto">
            {title}
          </h2>
          <span className="muted">{noun}</span>
        </div>
      </div>
      {goBack && (
        <IconButton icon={ArrowLeft} label="Back" keys={["Alt+Shift+4"]} onPress={goBack} />
      )}
      {form.hasName && (
        <>
          <IconButton
            icon={Pencil}
            label="Rename"
            keys={["F2"]}
            onPress={() => askToRename(path)}
          />
          <IconButton icon={Trash2} label="Delete" onPress={() => askToDelete(path)} />
        </>
      )}
    </header>
  );
}
