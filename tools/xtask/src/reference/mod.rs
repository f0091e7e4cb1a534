//! The reference pages under docs/, written from the core.

mod results;
mod settings;

use std::path::{Path, PathBuf};

const NOTICE: &str = "<!-- Written from src/ by `cargo run -p xtask -- reference`. -->";

/// Each page's file, and what it should hold.
pub fn pages() -> [(PathBuf, String); 2] {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    [
        (docs.join("settings.md"), format!("# Settings\n\n{NOTICE}\n\n{}", settings::text())),
        (docs.join("results.md"), format!("# Results\n\n{NOTICE}\n\n{}", results::text())),
    ]
}

#[test]
fn the_pages_in_docs_are_current() {
    for (path, page) in pages() {
        let stored = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        assert!(stored == page, "{path:?} is stale: run `cargo run -p xtask -- reference`");
    }
}
