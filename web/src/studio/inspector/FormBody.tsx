// A form's fields: those that are written or common, and the rest under More.

import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import type { Form, FormField } from "../calls";
import { ranked } from "../ui/ranked";
import { Search } from "../ui/Search";
import { keyOf } from "./editing";
import { FieldList, Problem, Row } from "./Fields";

interface Props {
  form: Form;
  search: string;
  setSearch: (text: string) => void;
}

const MOST_WITHOUT_SEARCH = 8;

export function FormBody({ form, search, setSearch }: Props): ReactNode {
  const { path, body, notes } = form;
  // A field stays under More while that is open, so that it doesn't jump away as it is written.
  const [underMore, setUnderMore] = useState<Set<string> | null>(null);
  const isMore = (field: FormField): boolean =>
    !field.isCommon || !!underMore?.has(keyOf(field.path));
  const more = body.fields.filter(isMore);
  const sought = search.trim();
  const matches = ranked(body.fields, search, (it) => `${it.path.at(-1)} ${it.help}`);
  const found = matches.filter(isMore);
  const above = sought ? matches.filter((it) => !isMore(it)) : [];
  const isLong = search !== "" || body.fields.length > MOST_WITHOUT_SEARCH;
  return (
    <>
      {notes.map((note, place) => (
        <Problem key={place} note={note} />
      ))}
      {form.about && <p className="form-about muted">{form.about}</p>}
      {form.isList && isLong && (
        <Search label={`Search ${form.title}`} value={search} onChange={setSearch} />
      )}
      {form.isList && sought && body.fields.length === 0 && (
        <p className="muted">Nothing matches.</p>
      )}
      <FieldList
        path={path}
        inside={{ ...body, fields: body.fields.filter((it) => !isMore(it)) }}
      />
      {more.length > 0 && (
        <AriaButton
          className="form-more heading"
          aria-expanded={underMore !== null}
          onPress={() => setUnderMore(underMore ? null : new Set(more.map((it) => keyOf(it.path))))}
        >
          More
          <ChevronRight className="twist" aria-hidden />
        </AriaButton>
      )}
      {underMore && (
        <div className="form-more-fields">
          <Search label="Search for a setting" value={search} onChange={setSearch} takesFocus />
          {found.map((field) => (
            <Row key={keyOf(field.path)} field={field} showsHelp />
          ))}
          {above.length > 0 && (
            <p className="muted">Shown above: {above.map((it) => it.label).join(", ")}.</p>
          )}
          {found.length + above.length === 0 && <p className="muted">Nothing matches.</p>}
        </div>
      )}
    </>
  );
}
