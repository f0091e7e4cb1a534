//! The licence texts of the crates that go into the module.

use anyhow::{Result, anyhow, ensure};
use license_fetcher::prelude::*;

/// A record for each crate: a line each for its name, terms and authors, its texts, and a form feed.
pub fn of_module() -> Result<String> {
    // The cargo that lists the crates must list those of the browser, and takes no such argument.
    // SAFETY: no other thread is running.
    unsafe { std::env::set_var("CARGO_BUILD_TARGET", "wasm32-unknown-unknown") };
    let config =
        ConfigBuilder::from_path(".").cargo_directives(CargoDirectiveList::prefer_locked()).build();
    let config = config.map_err(|error| anyhow!("{error:?}"))?;
    let mut packages = package_list_with_licenses(&config).map_err(|error| anyhow!("{error:?}"))?;
    packages.retain(|package| !package.name.starts_with("likelihood-"));
    packages.sort_by(|first, second| first.name.cmp(&second.name));
    packages.iter().map(record).collect()
}

fn record(package: &Package) -> Result<String> {
    let terms = package.license_identifier.as_deref().unwrap_or_default();
    ensure!(!terms.is_empty(), "{} names no licence", package.name);
    // Where the terms are a choice that includes MIT, that is the one taken.
    let is_mit = |file: &str| file.to_uppercase().contains("MIT");
    let takes_mit =
        !terms.contains("AND") && package.license_texts.iter().any(|(file, _)| is_mit(file));
    let is_passed_over = |file: &str| takes_mit && file.to_uppercase().contains("APACHE");
    let mut texts = package.license_texts.clone();
    texts.retain(|(file, _)| !is_passed_over(file));
    texts.sort();
    let texts: Vec<_> = texts.iter().map(|(_, text)| text.trim()).collect();
    let authors = package.authors.join(", ");
    Ok(format!(
        "{} {}\n{terms}\n{authors}\n{}\u{c}",
        package.name,
        package.version,
        texts.join("\n\n")
    ))
}
