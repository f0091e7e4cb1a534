//! Seeded random tables in each dialect: read back, mended, shared, and damaged.

use likelihood_lab::data::{Edit, Sample, Support};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::*;

type Random = Xoshiro128PlusPlus;

/// `ROUNDS=2000 cargo test tables` looks harder.
fn rounds() -> u32 {
    100 * std::env::var("ROUNDS").map_or(40, |rounds| rounds.parse().unwrap())
}

fn any<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.random_range(0..items.len())]
}

struct Written {
    text: String,
    /// The settings that choose the column, if there are others.
    column: String,
    values: Vec<f64>,
}

fn grouped(digits: &str, mark: &str) -> String {
    let groups = digits.as_bytes().rchunks(3).rev().map(|group| str::from_utf8(group).unwrap());
    Vec::from_iter(groups).join(mark)
}

fn random_table(random: &mut Random) -> Written {
    let separator = any(&[",", ";", "\t", "  ", " | "], random);
    let is_spaced = separator == "  ";
    let (decimal, thousands) =
        any(&[(".", ""), (".", ""), (".", ","), (",", ""), (",", "."), (",", "\u{202f}")], random);
    let (before, after) =
        any(&[("", ""), ("", ""), ("", ""), ("$", ""), ("", "%"), ("", " kg"), ("", " €")], random);
    let (places, size) = (any(&[0, 1, 2, 2, 3, 4], random), any(&[10.0, 300.0, 5e3, 2e6], random));
    // Nobody writes $1,234 for a little over a dollar.
    let places = if (before, decimal, places) == ("$", ",", 3) { 2 } else { places };
    let [has_headings, has_labels, has_dates, has_other, has_title, is_signed] =
        [0.7, 0.6, 0.2, 0.3, 0.15, 0.3].map(|chance| random.random_bool(chance));
    let width = 1 + [has_labels, has_dates, has_other].into_iter().filter(|&has| has).count();
    let line = |cells: [(bool, String); 4]| {
        let quoted = |(_, cell): (bool, String)| match width > 1 && cell.contains(separator) {
            true => format!("\"{cell}\""),
            false => cell,
        };
        Vec::from_iter(cells.into_iter().filter(|cell| cell.0).map(quoted)).join(separator)
    };

    let mut lines = Vec::from_iter(has_title.then(|| "Results of the class\n".to_owned()));
    let names = [(has_labels, "who"), (has_dates, "day"), (true, "size"), (has_other, "age")];
    lines.extend(has_headings.then(|| line(names.map(|(has, name)| (has, name.into())))));
    let mut values = vec![];
    for row in 0..random.random_range(3..12) {
        let magnitude = format!("{:.places$}", size * random.random::<f64>());
        let sign = if is_signed && random.random_bool(0.4) { "-" } else { "" };
        let (whole, decimals) =
            magnitude.split_once('.').map_or((&*magnitude, String::new()), |(whole, rest)| {
                (whole, format!("{decimal}{rest}"))
            });
        let mut cell = format!("{sign}{before}{}{decimals}{after}", grouped(whole, thousands));
        if row > 1 && random.random_bool(0.1) {
            cell = any(&["NA", if is_spaced || width == 1 { "NA" } else { "" }], random).into();
        } else {
            values.push(format!("{sign}{magnitude}").parse().unwrap());
        }
        let label = any(
            &["Ann", "Bo Li", "O'Neil", "Zoë", if is_spaced { "Cy" } else { "Lee, B." }],
            random,
        );
        let (date, age) =
            (format!("2024-03-{:02}", row + 1), random.random_range(18..90).to_string());
        lines.push(line([
            (has_labels, label.into()),
            (has_dates, date),
            (true, cell),
            (has_other, age),
        ]));
    }
    let column = match (has_other, has_headings) {
        (false, _) => String::new(),
        (true, true) => "column=size".into(),
        (true, false) => format!("column={}", width - 1),
    };
    Written { text: lines.join(any(&["\n", "\r\n"], random)), column, values }
}

/// Whether some answer to each question leads to these values.
fn can_give(text: &str, settings: &str, values: &[f64], questions: u32) -> bool {
    match sample(text, settings, Support::Real).values {
        Ok(read) => read == values,
        Err(fault) => {
            questions > 0
                && fault.answers.iter().any(|answer| {
                    can_give(
                        text,
                        &format!("{settings}{}", link_of(&answer.settings)),
                        values,
                        questions - 1,
                    )
                })
        }
    }
}

/// Whole numbers that are all in the thousands, with a point, are written just as decimals are.
fn could_be_decimals(written: &Written, read: &[f64]) -> bool {
    read.iter().zip(&written.values).all(|(read, value)| {
        (read * 1000.0 - value).abs() < 1e-6 || (read == value && value.abs() < 100.0)
    })
}

#[test]
fn a_table_reads_back_equal_or_is_asked_about() {
    let (mut random, mut asked, mut faults) = (Random::seed_from_u64(3), 0, vec![]);
    for _ in 0..rounds() {
        let written = random_table(&mut random);
        let Written { text, column, values } = &written;
        let read = sample(text, column, Support::Real).values;
        asked += u32::from(read.is_err());
        let is_right = can_give(text, column, values, 3)
            || read.as_ref().is_ok_and(|read| could_be_decimals(&written, read));
        faults.extend((!is_right).then(|| format!("{text:?} {column}\n  {read:?}")));
    }
    assert!(
        faults.is_empty(),
        "{} of them:\n{}",
        faults.len(),
        faults[..faults.len().min(25)].join("\n")
    );
    assert!(asked < rounds() / 8, "{asked} questions");
}

fn readable(seed: u64) -> impl Iterator<Item = (Written, Sample)> {
    let mut random = Random::seed_from_u64(seed);
    let tables = (0..rounds() / 4).map(move |_| random_table(&mut random));
    let read =
        tables.map(|written| (sample(&written.text, &written.column, Support::Real), written));
    read.filter(|(sample, written)| sample.values.as_ref() == Ok(&written.values))
        .map(|(sample, written)| (written, sample))
}

#[test]
fn an_excerpt_gives_the_same_values_and_holds_nothing_else() {
    for (written, read) in readable(4) {
        let mut settings = read.excerpt(&written.text).settings;
        let (_, text) = settings.remove(0);
        let again = sample(&text, &link_of(&settings), Support::Real);
        let facts = |sample: &Sample| {
            (
                sample.values.clone(),
                sample.outline.name.clone(),
                sample.outline.missing,
                sample.outline.unit.clone(),
            )
        };
        assert_eq!(facts(&again), facts(&read), "{:?}", written.text);
        assert!(
            !["Ann", "Li", "Zoë", "2024-", "age"].iter().any(|word| text.contains(word)),
            "{text:?}"
        );
    }
}

#[test]
fn leaving_a_row_out_and_mending_a_cell_change_that_value_alone() {
    let lists = ["4 5,5 6", "[1] 4 5.5\n[3] 6", "x: 4, 5.5, 6"].map(|text| {
        let written =
            Written { text: text.into(), column: String::new(), values: vec![4.0, 5.5, 6.0] };
        (written, sample(text, "", Support::Real))
    });
    for (Written { text, column, values }, read) in readable(5).chain(lists) {
        // An added row has no label, and may happen to be the mean of the others.
        let (view, mut settings) = (read.view(0, 50), column + "&summaries=keep");
        let used = view.columns.iter().find(|column| column.role.is_some()).unwrap().index;
        let second = view.rows[view.start + 1].cells[used].text.clone();
        let mut apply = |read: &Sample, row, cell| {
            let edited = read.edited(&Edit { row, cell });
            settings += &link_of(&edited.settings);
            sample(&edited.text, &settings, Support::Real)
        };
        let without = apply(&read, view.start, None);
        let back = apply(&without, view.start, None);
        let mended = apply(&back, view.start, Some((used, second.clone())));
        let longer = apply(&mended, mended.view(0, 50).row_count, Some((used, second)));
        let copied = [&values[1..2], &values[1..]].concat();
        let expected = [
            values[1..].to_vec(),
            values.clone(),
            copied.clone(),
            [&copied, &values[1..2]].concat(),
        ];
        for (after, expected) in [without, back, mended, longer].into_iter().zip(expected) {
            assert_eq!(after.values, Ok(expected), "{text:?} became {:?}", after.table.text());
        }
    }
}

#[test]
fn any_text_gives_values_or_a_message_and_a_table() {
    const PIECES: [&str; 40] = [
        "1", "0", "234", ".", ",", ",", ";", "\t", " ", " ", "\n", "\n", "\n", "\r", "\"", "-",
        "e", "x", "NA", "H", "T", "#", "é", "[", "]", "[1] ", "c(", ")", "|", "/", " of ", "$",
        "%", ": ", "## ", "Total", "freq", "dtype: ", "２", "2024",
    ];
    const SETTINGS: [&str; 12] = [
        "",
        "",
        "column=2",
        "column=all",
        "counts=2",
        "header=yes",
        "header=no",
        "decimal=comma",
        "success=x",
        "separator=space",
        "separator=stem-and-leaf",
        "summaries=omit",
    ];
    let mut random = Random::seed_from_u64(1);
    for round in 0..10 * rounds() {
        let mut text = if round % 4 == 0 { random_table(&mut random).text } else { String::new() };
        for _ in 0..random.random_range(0..if text.is_empty() { 16 } else { 4 }) {
            let places = Vec::from_iter((0..=text.len()).filter(|&at| text.is_char_boundary(at)));
            text.insert_str(any(&places, &mut random), any(&PIECES, &mut random));
        }
        let settings = format!("{}&{}", any(&SETTINGS, &mut random), any(&SETTINGS, &mut random));
        let support = any(&[Support::Real, Support::Count, Support::Toss], &mut random);
        let (row, cell) =
            (random.random_range(0..4), random.random_bool(0.5).then(|| (0, "7".into())));
        let outcome = std::panic::catch_unwind(|| {
            let read = sample(&text, &settings, support);
            let view = read.view(0, 50);
            assert!(view.rows.len() == view.row_count.min(50));
            read.edited(&Edit { row, cell });
            match &read.values {
                Ok(values) => assert!(
                    values.iter().all(|value| value.is_finite())
                        && read.excerpt(&text).settings[0].0 == "data"
                ),
                Err(fault) => assert!(fault.message.ends_with('.')),
            }
        });
        assert!(outcome.is_ok(), "{text:?} with {settings}, {support:?}");
    }
}
