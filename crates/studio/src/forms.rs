//! The Inspector's calls.

use editor::Result;
use editor::forms::{self, Form, FormQuestion};

use crate::Studio;
use crate::calls::Calls;

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.json("form", form);
    calls.query("formMenu", forms::menu);
    calls.edit("changeForm", "Change in the Inspector", forms::change);
}

fn form(Studio { editor, .. }: &mut Studio, question: FormQuestion) -> Result<Form> {
    editor.reading();
    forms::form(&editor.draft(), &editor.reading().problems, &question)
}
