//! Every field of every scene's result, from the TypeScript declarations.

use likelihood_lab::scenes::{Outcome, SCENES};

use crate::declarations::{Declaration, Declarations, result_type};

const INTRODUCTION: &str = "\
A result is a plain object. Besides the fields below it has `settings`, with every default filled
in, which repeats it when passed to [`run`](api.md). A value that does not exist, such as a rate
after no trials, is `null`, and never NaN. The ratio λ is always H₁ over H₀.
";

pub fn text() -> String {
    let mut declarations = Declarations::default();
    declarations.add::<Outcome>();
    SCENES.iter().fold(INTRODUCTION.into(), |page, scene| {
        let (mut waiting, mut seen) = (vec![result_type(scene)], 0);
        let mut section = format!("\n## `{}`\n", scene.name);
        while let Some(name) = waiting.get(seen) {
            let own = declarations.all.iter().find(|one| one.name == *name).expect("a result type");
            section += &table(own, seen > 0);
            // In the order of the fields, since that of the declarations varies from build to build.
            for word in fields(own).flat_map(|(_, kind, _)| kind.split(' ')) {
                let is_declared = declarations.all.iter().any(|other| other.name == word);
                if is_declared && !waiting.iter().any(|known| known == word) {
                    waiting.push(word.into());
                }
            }
            seen += 1;
        }
        page + &section
    })
}

/// Each field's name, type and comment.
fn fields(declaration: &Declaration) -> impl Iterator<Item = (&str, &str, String)> {
    declaration.text.split("/**").skip(1).map(|field| {
        let (comment, rest) = field.split_once("*/").expect("the end of a comment");
        let (name, kind) =
            rest.trim().trim_end_matches([',', ' ', '}', ';']).split_once(": ").expect("a field");
        assert!(!kind.contains(": "), "a field of {} has no comment: {kind}", declaration.name);
        (name, kind, prose(comment))
    })
}

fn prose(comment: &str) -> String {
    let words = comment.split_whitespace().filter(|word| !matches!(*word, "*" | "/**" | "*/"));
    Vec::from_iter(words).join(" ")
}

fn table(declaration: &Declaration, is_part: bool) -> String {
    let row = |(name, kind, meaning): (&str, &str, String)| {
        format!("| `{name}` | `{}` | {meaning} |\n", kind.replace('|', "\\|"))
    };
    let rows = String::from_iter(fields(declaration).map(row));
    let paragraphs = [
        if is_part { format!("### `{}`", declaration.name) } else { String::new() },
        prose(&declaration.comment),
        match declaration.text.split_once(" = ") {
            Some((_, union)) if rows.is_empty() => format!("`{}`", union.trim_end_matches(';')),
            _ => format!("| Field | Type | Meaning |\n|---|---|---|\n{}", rows.trim_end()),
        },
    ];
    paragraphs.iter().filter(|text| !text.is_empty()).map(|text| format!("\n{text}\n")).collect()
}
