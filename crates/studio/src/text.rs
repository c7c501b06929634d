//! The calls of the Text view and of Problems.

use editor::text;

use crate::calls::Calls;

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.query("textFiles", text::text_files);
    calls.query("openText", text::open);
    calls.query("textFault", text::fault);
    calls.edit("typeText", "Typing", text::type_text);
    calls.query("complete", text::complete);
    calls.query("help", text::help);
    calls.query("selectedInText", text::selected_at);
    calls.query("writtenAt", text::written_at);
    calls.json("problemMarks", |studio, file: String| {
        text::problem_marks(&mut studio.editor, &file)
    });
    calls.json("placeOfProblem", |studio, (problem, level)| {
        text::place_of_problem(&mut studio.editor, problem, level)
    });
}
