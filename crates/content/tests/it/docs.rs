//! The examples of the reference are games, or keys of games, with no problem.

use crate::support::{Folder, png, problems_in};

fn blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
    page.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

#[test]
fn each_example_of_the_reference_loads_without_a_problem() {
    let folder = Folder::with(&[("art/hero.png", &png(128, 16))]);
    for page in [
        include_str!("../../../../docs/format.md"),
        include_str!("../../../../docs/objects.md"),
        include_str!("../../../../docs/rules.md"),
        include_str!("../../../../docs/images.md"),
    ] {
        let examples = blocks(page, "json");
        assert!(!examples.is_empty());
        for example in examples {
            let keys = example
                .strip_prefix('{')
                .and_then(|game| game.strip_suffix("}\n"))
                .unwrap_or(example);
            assert_eq!(folder.load(keys).problems, [], "{example}");
        }
    }
}

#[test]
fn the_example_of_an_error_is_a_real_one() {
    let problems = problems_in("{ levels: {rows: '@F'},\n  \"legend\": { \"$\": \"con\" },\n}");
    assert_eq!(
        format!("{}\n", problems[0]),
        blocks(include_str!("../../../../docs/checking.md"), "text")[0]
    );
}
