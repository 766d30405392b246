//! Makes every Rust snippet of the README and of `docs/` a doctest.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../", $path))]
            mod $name {}
        )*

        #[cfg(test)]
        const PAGES: &[&str] = &[$($path),*];
    };
}

pages! {
    readme: "README.md",
    crowds: "docs/crowds.md",
    grids: "docs/grids.md",
    levels: "docs/levels.md",
    queries: "docs/queries.md",
    runtime: "docs/runtime.md",
    settings: "docs/settings.md",
    shapes: "docs/shapes.md",
}

#[test]
fn every_page_with_a_rust_snippet_is_listed() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs")).unwrap() {
        let entry = entry.unwrap();
        let page = format!("docs/{}", entry.file_name().display());
        if page.ends_with(".md") && std::fs::read_to_string(entry.path()).unwrap().contains("```rust") {
            assert!(PAGES.contains(&page.as_str()), "add {page} to the list in {}", file!());
        }
    }
}
