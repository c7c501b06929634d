//! Every link and picture leads somewhere, and nothing in the manual is out of reach.

use super::pages::{Page, files, pages, root};

const INDEX: &str = "docs/README.md";

fn broken_links<'a>(page: &'a Page, pages: &[Page]) -> Vec<&'a str> {
    let has_anchor = |file, anchor| {
        pages.iter().any(|it| it.path == file && it.anchors.iter().any(|it| it == anchor))
    };
    let is_whole = |link| match page.resolve(link) {
        Some((file, anchor)) => anchor.is_empty() || has_anchor(file, anchor),
        None => link.contains("://"),
    };
    page.links.iter().map(String::as_str).filter(|link| !is_whole(link)).collect()
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let pages = pages();
    for page in &pages {
        assert_eq!(broken_links(page, &pages), [""; 0], "{}", page.name);
    }
}

#[test]
fn a_link_to_a_missing_page_heading_or_picture_is_found() {
    let text = "[a](README.md#the-guide) [b](lost.md) [c](README.md#lost) ![d](images/lost.png)";
    let page = Page::parse(root().join("docs/planted.md"), text);
    assert_eq!(broken_links(&page, &pages()), ["lost.md", "README.md#lost", "images/lost.png"]);
}

#[test]
fn the_index_leads_to_each_page() {
    let pages = pages();
    let index = pages.iter().find(|page| page.name == INDEX).unwrap();
    for page in pages.iter().filter(|page| page.name.starts_with("docs/") && page.name != INDEX) {
        assert!(index.leads_to(&page.path), "{}", page.name);
    }
}

#[test]
fn each_file_of_the_manual_is_linked_or_shown() {
    let pages = pages();
    for file in files().iter().filter(|file| file.starts_with(root().join("docs"))) {
        assert!(pages.iter().any(|page| page.leads_to(file)), "{}", file.display());
    }
}

#[test]
fn each_page_of_the_guide_has_a_picture_and_an_example_and_leads_to_the_next() {
    let pages = pages();
    let index = pages.iter().find(|page| page.name == INDEX).unwrap();
    let listed = index.links.iter().filter_map(|link| index.resolve(link));
    let listed = listed.filter_map(|(file, _)| pages.iter().find(|page| page.path == file));
    let guide: Vec<&Page> = listed.filter(|page| page.is_in_the_guide()).collect();
    assert!(guide.len() > 1);
    for page in &guide {
        assert!(page.links.iter().any(|link| link.ends_with(".png")), "{}", page.name);
        assert!(page.sections.iter().any(|examples| !examples.is_empty()), "{}", page.name);
    }
    for pair in guide.windows(2) {
        let (last_link, _) = pair[0].resolve(pair[0].links.last().unwrap()).unwrap();
        assert_eq!(last_link, pair[1].path, "{}", pair[0].name);
    }
}
