//! Text as people type and save it gives the clean result, or a message that names the cause.

use likelihood_lab::data::{Support, encoding_of};
use likelihood_lab::engine::Run;
use serde_json::Value;

use crate::support::*;

fn read(text: &str, settings: &str, support: Support) -> Result<Vec<f64>, String> {
    sample(text, settings, support).values.map_err(|fault| fault.message)
}

#[track_caller]
fn assert_refused(text: &str, support: Support, words: &[&str]) {
    let message = read(text, "", support).expect_err(text);
    assert!(words.iter().all(|word| message.contains(word)), "{text:?}: {message}");
}

#[test]
fn every_spelling_of_a_sample_gives_the_same_values() {
    for text in [
        "1.5 -2 30.25",
        "1.5, -2, 30.25",
        "1.5,-2,30.25,",
        "1.5\t-2\t30.25",
        "1,5; -2; 30,25",
        "1,5 -2 30,25",
        "[1.5, -2,\n 30.25]",
        "c(1.5, -2, 30.25)",
        "heights: 1.5 -2 30.25",
        "Sample 1: 1.5 -2 30.25",
        "x <- c(1.5, -2, 30.25)",
        "[1] 1.5 -2\n[3] 30.25",
        "Heights of the class\n1.5 -2 30.25",
        "\u{200e}1.5\n-2\n30.25",
        "name,x\n#1,1.5\n#2,-2\nCy,30.25",
        "```csv\nname,x\na,1.5\nb,-2\nc,30.25\n```",
        "Mary Jane 1.5\nAnn -2\nBob 30.25",
        "1.5 cm\n-2 cm\n30.25 cm",
        "Experiment 3\n1.5 -2 30.25",
        "  +1.5\n\u{2212}2\n3.025E1",
        "\u{feff}x\r\n1.5\r\n-2\r\n30.25\r\n\r\n",
        "x\r1.5\r-2\r30.25",
        "x\n１．５\n－２\n30.25",
        "Heights, class of 2024\n\nheight (cm)\n1.5\n\n-2\n30.25",
        "# from the logger\n1.5\n# paused\n-2\n30.25",
        "\"x\"\n\"1.5\"\n\"-2\"\n\"30.25\"",
        "Wert\n1,5\n-2,0\n30,25",
        "1,5\n-2\n30,25",
        "\"1,5\"\n\"-2,0\"\n\"30,25\"",
        "y\n1.5\n-2\n30.25",
        "1.5,\n-2,\n30.25,",
        "name,x\nAnn,1.5\n\"Lee, B.\",-2\n\"two\nlines\",30.25",
        "sep=;\nName;Wert\nAnn;1,5\nB., L.;-2\nCy;30,25\n;\n",
        "Results,\n,\nname,x\nAnn,1.5\nBo,-2\nCy,30.25",
        "Samples,3\nname,group,x\nAnn,a,1.5\nBo,b,-2\nCy,a,30.25",
        "name\tx\n\tcm\nAnn Lee\t1.5\nBo\t-2\nCy\t30.25",
        "name   x\nAnn   1.5\nBo   -2\nCy   30.25",
        "\"\",\"x\"\n\"1\",1.5\n\"2\",-2\n\"3\",30.25",
        "\"x\"\n\"1\" 1.5\n\"2\" -2\n\"3\" 30.25",
        "date,x\n2024-01-01,1.5\n2024-01-02,-2\n2024-01-03,30.25",
    ] {
        assert_eq!(read(text, "", Support::Real), Ok(vec![1.5, -2.0, 30.25]), "{text:?}");
    }
}

#[test]
fn thousands_are_read_where_the_text_proves_them() {
    for text in [
        "x\n\"1,234.5\"\n\"2,000\"",
        "x\n1,234.5\n2,000",
        "a;x\nu;1.234,5\nv;2.000",
        "1\u{202f}234,5\n2\u{a0}000",
        "1'234.5\n2'000",
        "income\n1 234.5\n2 000",
    ] {
        assert_eq!(read(text, "", Support::Real), Ok(vec![1234.5, 2000.0]), "{text:?}");
    }
    assert_eq!(read("income\n1 234\n2 345", "", Support::Real), Ok(vec![1234.0, 2345.0]));
    assert_eq!(read("1.234 2.000", "", Support::Real), Ok(vec![1.234, 2.0]));
    assert_eq!(read("1,234; 2,000", "", Support::Real), Ok(vec![1.234, 2.0]));
    assert_eq!(read("850,740,900", "", Support::Real), Ok(vec![850.0, 740.0, 900.0]));
}

#[test]
fn coins_may_be_words() {
    for text in [
        "H H T",
        "hht",
        "heads\nHeads\nTAILS",
        "toss\nyes\nYes\nno",
        "T,T,F",
        "TRUE\nTRUE\nFALSE",
        "heads\n1\n1\n0",
        "1 1 T",
        "HH\nT",
        "TTF",
        "toss,side\n1,H\n2,H\n3,T",
    ] {
        assert_eq!(read(text, "", Support::Toss), Ok(vec![1.0, 1.0, 0.0]), "{text:?}");
    }
    assert_refused("H T F", Support::Toss, &["tails or true"]);
    assert_refused("H\nT", Support::Real, &["Line 1: “H” is a coin toss"]);
}

#[test]
fn missing_values_are_counted() {
    for text in
        ["x\nNA\n1\n\n2\n", "1,,NaN,2", "name,x\nAnn,\nBo,1\nCy,n/a\nDi,2", "1\n#N/A\n\n2\n\n\n"]
    {
        let sample = sample(text, "", Support::Real);
        assert_eq!((sample.values, sample.outline.missing), (Ok(vec![1.0, 2.0]), 2), "{text:?}");
    }
}

#[test]
fn a_table_with_several_columns_asks_which() {
    let text = "id,Height,weight\n1,170,60\n2,180,75";
    assert_refused(text, Support::Real, &["Choose the column: “Height”, “weight”"]);
    assert_eq!(read(text, "column=height", Support::Real), Ok(vec![170.0, 180.0]));
    assert_eq!(read(text, "column=3", Support::Real), Ok(vec![60.0, 75.0]));
    assert!(read(text, "column=age", Support::Real).unwrap_err().contains("no column “age”"));
    assert_eq!(read("1 2 3\n4 5", "column=all", Support::Real), Ok(vec![1.0, 2.0, 3.0, 4.0, 5.0]));
    assert_eq!(
        read("town,2023,2024\nA,5,6\nB,7,8", "column=2024", Support::Real),
        Ok(vec![6.0, 8.0])
    );
}

#[test]
fn text_that_could_mean_two_things_is_refused_until_the_mark_is_set() {
    for (text, with_point, with_comma) in [
        ("3,4", vec![3.0, 4.0], vec![3.4]),
        ("x\n\"1,234\"\n\"850\"", vec![1234.0, 850.0], vec![1.234, 850.0]),
        ("a;x\nu;1.070\nv;850", vec![1.07, 850.0], vec![1070.0, 850.0]),
    ] {
        assert_refused(text, Support::Real, &["Line", "decimal mark"]);
        for (mark, expected) in [("decimal=point", with_point), ("decimal=comma", with_comma)] {
            assert_eq!(read(text, mark, Support::Real), Ok(expected));
        }
    }
    assert_refused("1,5\n2,3", Support::Real, &["Line 1", "“1,5”", "decimal mark"]);
    assert_refused("1,5, 2,3", Support::Real, &["semicolons"]);
    assert_refused("1.5\n2,5\n3.5", Support::Real, &["mixed", "Line 2: “2,5”"]);
    assert_refused("x\n1,5\n2.250\n3,25", Support::Real, &["Line 3: “2.250”"]);
}

#[test]
fn a_typo_or_an_impossible_value_is_named_with_its_line() {
    for (text, support, words) in [
        ("x\n\n1\n2..5\n3", Support::Real, "Line 4: “2..5” is not a number"),
        ("1O\n2\n3", Support::Real, "Line 1: “1O”"),
        ("O.5\n2\n3", Support::Real, "Line 1: “O.5”"),
        ("x\nabout 170\n2", Support::Real, "Line 2: “about 170”"),
        ("x\nInfinity\n2", Support::Real, "Line 2"),
        ("#VALUE!\n2", Support::Real, "Line 1"),
        ("name,x\nAnn,tall\nBo,2\nCy,3", Support::Real, "Line 2: “tall”"),
        ("id,x\n1,tall\n2,2\n3,3", Support::Real, "Line 2: “tall”"),
        ("170 cm\n1.65 m", Support::Real, "Line 2: “1.65 m” has a unit of its own"),
        ("- 5.2\n- 6.1", Support::Real, "Line 1: a dash"),
        ("170\u{a0}165\u{a0}180", Support::Real, "one number or several"),
        ("height\nabsent\n170", Support::Real, "Line 2: “absent”"),
        ("Height, cm\n170,5\n165,2", Support::Real, "decimal mark"),
        ("HTHJT\nHTHHT", Support::Toss, "Line 1: “HTHJT”"),
        ("M\nF\nF", Support::Toss, "Line 1: “M”"),
        ("1\n2\nabc", Support::Real, "Line 3: “abc”"),
        ("1, 2, x3", Support::Real, "Line 1, item 3: “x3”"),
        ("abc 1 2", Support::Real, "item 1: “abc”"),
        ("hello", Support::Real, "Line 1: “hello”"),
        ("1\n5%\n2", Support::Real, "Line 2"),
        ("1\ninf\n2", Support::Real, "Line 2"),
        ("1\n1e999", Support::Real, "Line 2: “1e999” is out of range"),
        ("1\n1e-120", Support::Real, "out of range"),
        ("1\n1e-999", Support::Real, "out of range"),
        ("1\n#DIV/0!\n2", Support::Real, "Line 2"),
        ("a,x\r\n\"u\r\nv\",1\r\nw,-2", Support::Count, "Line 4: −2 is not a count"),
        ("1 2.5", Support::Count, "item 2: 2.5 is not a count"),
        ("1\n0", Support::Positive, "Line 2: 0 is not positive"),
        ("1\n2", Support::Toss, "Line 2: “2” is not a coin toss"),
        ("a,x\nu,1\n\"v,2\nw,3", Support::Real, "Line 3: a quotation mark"),
        ("a,x\nu,1\nv,2,5\nw,3", Support::Real, "Line 3: it has 3 cells"),
        ("a,x\nu,1\nv,2\nTotal,3", Support::Real, "Line 4: “Total,3” looks like a summary"),
        ("PK\u{3}\u{4}\u{14}\0", Support::Real, "paste the column or save as CSV"),
        ("\u{fffd}\u{fffd}\u{11}\u{871}\u{1a}", Support::Real, "workbook"),
        ("1\0\n\u{0}2\0", Support::Real, "not plain text"),
    ] {
        assert_refused(text, support, &[words]);
    }
}

#[test]
fn a_million_values_are_the_most() {
    for item in ["0.25\n", "0.25 ", "0.25,"] {
        assert_eq!(
            read(&item.repeat(1_000_000), "", Support::Real).map(|values| values.len()),
            Ok(1_000_000)
        );
        assert_refused_quietly(&item.repeat(1_000_001));
    }
}

fn assert_refused_quietly(text: &str) {
    assert!(
        read(text, "", Support::Real).is_err_and(|message| message.contains("more than 1,000,000"))
    );
}

/// Follows the answers to any questions. Each path ends in the result that it gives.
fn results(settings: &[(String, String)], depth: usize) -> Vec<Value> {
    let edits =
        Vec::from_iter(settings.iter().map(|(name, text)| (name.clone(), Some(text.clone()))));
    match Run::new(&edits) {
        Ok(run) => vec![report(&run)],
        Err(_) if depth == 0 => vec![],
        Err(problems) => (problems.iter().flat_map(|problem| &problem.answers))
            .flat_map(|answer| results(&[settings, &answer.settings].concat(), depth - 1))
            .collect(),
    }
}

#[test]
fn each_reference_text_is_read_or_asked_about_with_the_right_answer_on_offer() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../reference/texts.json")).unwrap();
    for case in cases {
        let settings = case["settings"].as_object().unwrap().iter();
        let settings = Vec::from_iter(
            settings.map(|(name, text)| (name.clone(), text.as_str().unwrap().into())),
        );
        let is_right = |result: &Value| {
            let gap = number(&result["estimate"]) / number(&case["expect"]["estimate"]) - 1.0;
            number(&result["n"]) == number(&case["expect"]["n"]) && gap.abs() < 1e-12
        };
        let questions = if case["mayAsk"] == true { 2 } else { 0 };
        assert!(results(&settings, questions).iter().any(is_right), "{case}");
    }
}

#[test]
fn a_shared_unit_is_set_aside_and_shown_on_the_axis() {
    for (text, unit) in [
        ("-$1.50\n$2\n$ 30.25", "$"),
        ("x;y\na;-1,5 €\nb;2 €\nc;30,25 €", "€"),
        ("-1.5%, 2%, 30.25%", "%"),
        ("-1.5 kg 2 kg 30.25 kg", "kg"),
        ("name height\nAnn Lee -1.5 m/s\nBo 2 m/s\nCy 30.25 m/s", "m/s"),
        ("CHF -1.50\nCHF 2\nCHF 30.25", "CHF"),
    ] {
        let sample = sample(text, "", Support::Real);
        assert_eq!(
            (sample.values, &*sample.outline.unit),
            (Ok(vec![-1.5, 2.0, 30.25]), unit),
            "{text:?}"
        );
    }
    let figure = start("scene=data&data=Return\n5%\n7%").figure();
    assert_eq!([&figure.panels[0].x.name, &figure.panels[1].x.name], ["mean μ (%)", "Return (%)"]);
}

#[test]
fn what_programs_print_around_numbers_is_set_aside() {
    let preamble: String =
        (0..400).map(|line| format!("Note {line}: lines 1 to 60 (= 60)\n")).collect();
    for text in [
        "np.array([ 1.5 , -2.  , 30.25], dtype=float32)",
        ">>> x\n[np.float64(1.5), np.float64(-2.0), np.float64(30.25)]",
        "[ 1.5  -2.\n 30.25]",
        "x <- f(3)\nx\n#> [1]  1.50 -2.00\n#> [3] 30.25",
        "##     x\n## 4  1.5\n## 9  -2\n## 12 30.25",
        "# A tibble: 3 × 2\n  name      x\n  <chr> <dbl>\n1 a       1.5\n2 b      -2\n3 c      30.25",
        "7     1.5\n3    -2.0\n9    30.25\nName: x, dtype: float64",
        "| name | x |\n|---|--:|\n| a | 1.5 |\n| b | -2 |\n| c | 30.25 |",
        "1.5, -2,\n30.25",
        "name,x\na,1.5\nname,x\nb,-2\nc,30.25\nSource: a survey, 2020",
        "Instrument,Foo\nOperator,Bar\nname,x\na,1.5\nb,-2\nc,30.25",
        "Q1,Q2\nWho are you?,How tall are you?\n{\"ImportId\":1},{\"ImportId\":2}\na,1.5\nb,-2\nc,30.25",
        "class,x\n10a,1.5\n10b,-2\n10a,30.25",
        &format!("{preamble}Data: y\n------\n 1.5\n -2\n 30.25"),
    ] {
        assert_eq!(read(text, "", Support::Real), Ok(vec![1.5, -2.0, 30.25]), "{:.300}", text);
    }
}

#[test]
fn two_plausible_readings_are_asked_about_by_the_setting_that_decides() {
    for (text, setting, readings) in [
        ("Name,2023\nA,5\nB,4", "header", &[&[5.0, 4.0][..], &[2023.0, 5.0, 4.0]][..]),
        ("2024\n5.5\n4.5", "header", &[&[5.5, 4.5], &[2024.0, 5.5, 4.5]]),
        ("Ann 1,5\nBob 2,5", "separator", &[&[5.0, 5.0], &[1.5, 2.5]]),
        ("1.200\n980", "decimal", &[&[1.2, 980.0], &[1200.0, 980.0]]),
        ("5 kg\n700 g\n6 kg", "units", &[&[5.0, 700.0, 6.0]]),
        ("x,unit\n5,kg\n700,g", "units", &[&[5.0, 700.0]]),
        ("a,2\nb,4\nAverage,3", "summaries", &[&[2.0, 4.0], &[2.0, 4.0, 3.0]]),
        ("k,freq\n0,2\n1,1", "counts", &[&[0.0, 0.0, 1.0], &[0.0, 1.0], &[2.0, 1.0]]),
        ("year,time\n2020,3:45\n2021,3:50", "column", &[&[2020.0, 2021.0]]),
    ] {
        let fault = sample(text, "", Support::Real).values.expect_err(text);
        assert!(fault.message.contains(setting), "{text:?}: {}", fault.message);
        let answers = fault.answers.iter().map(|answer| link_of(&answer.settings));
        let offered =
            Vec::from_iter(answers.filter_map(|link| read(text, &link, Support::Real).ok()));
        assert_eq!(offered, readings, "{text:?}");
    }
}

#[test]
fn nothing_that_was_written_is_dropped() {
    for (text, words) in [
        ("name;x\na;5\nb,6\nc;7", "Line 3: “b,6” is not split by a semicolon"),
        ("name,x\n\"a,5\nb,6\n\"c,7\nd,8", "Line 2: a quotation mark"),
        ("[1] 5 6\n[1] 7 8", "Line 2 does not go on"),
        ("array([1, 2, ..., 9])", "item 3: “...” stands for values"),
        ("17/20\n15/20", "Line 1: “17/20” could be a fraction"),
        ("name x y\na 1 2\nb 3\nc 4 5", "Choose the column"),
        ("5 ft 3\n6 ft 1", "Choose the column"),
    ] {
        assert_refused(text, Support::Real, &[words]);
    }
    assert!(
        read("name x y\na 1 2\nb 3\nc 4 5", "column=x", Support::Real)
            .is_err_and(|message| message.starts_with("Line 3"))
    );
    assert!(
        read("a,5\nb,6,5\nc,7", "column=2", Support::Real)
            .is_err_and(|message| message.starts_with("Line 2"))
    );
}

#[test]
fn a_summary_is_known_by_its_value_and_not_by_its_label_alone() {
    let rows = "a,51\nb,49\nc,44\nd,60";
    for (text, is_summary) in [
        (format!("{rows}\nTotal,204"), true),
        (format!("Total,204\n{rows}"), true),
        (format!("{rows}\nYhteensä,204"), true),
        (format!("{rows}\n,51"), true),
        (format!("{rows}\nSD,6.68"), true),
        (format!("{rows}\nMedian,50"), true),
        (format!("{rows}\nSD,51"), false),
        (format!("{rows}\nTotal,47"), false),
        (format!("{rows}\nMax,70"), false),
        (format!("{rows}\ne,51"), false),
    ] {
        let fault = read(&text, "", Support::Real).err();
        assert_eq!(
            fault.is_some_and(|message| message.contains("summary")),
            is_summary,
            "{text:?}"
        );
        let kept = ["omit", "keep"].map(|choice| {
            read(&text, &format!("summaries={choice}"), Support::Real).unwrap().len()
        });
        assert_eq!(kept, [5 - usize::from(is_summary), 5], "{text:?}");
    }
    assert_eq!(read("1\n2\n3\n6", "", Support::Real).unwrap().len(), 4);
    assert_refused("5.1\n4.9\n4.8\n4.933333", Support::Real, &["Line 4", "mean"]);
}

#[test]
fn counts_and_labels_give_tosses() {
    for (text, settings) in [
        ("2 of 3", ""),
        ("1/2\n1/1", ""),
        ("side,times\nheads,2\ntails,1\nTotal,3", "counts=times&summaries=omit"),
        ("sex\ngirl\nGirl\nboy", "success=girl"),
        ("id,group,sex\n1,a,2\n2,b,2\n3,c,1", "column=sex&success=2"),
        ("110", ""),
    ] {
        let mut values = read(text, settings, Support::Toss)
            .unwrap_or_else(|message| panic!("{text:?}: {message}"));
        values.sort_by(f64::total_cmp);
        assert_eq!(values, [0.0, 1.0, 1.0], "{text:?}");
    }
    assert_refused("boy\ngirl\nboy", Support::Toss, &["Line 1", "success"]);
    assert_refused("H,19\nT,1", Support::Toss, &["counts"]);
    assert_refused("21 of 20", Support::Toss, &["more successes than tries"]);
    assert_refused("900000 of 2000000", Support::Toss, &["more than 1,000,000"]);
    let typo = read("girl\nboy\ngirl\ngril\nboy", "success=girl", Support::Toss);
    assert!(typo.is_err_and(|message| message.starts_with("Line 4: “gril” is a third label")));
    // Totals have no order, so there is no path between its ends.
    assert_eq!(
        numbers(&result("scene=data&model=bernoulli&data=19 of 20")["path"]["n"]),
        [0.0, 20.0]
    );
}

#[test]
fn a_file_is_read_in_the_encoding_that_saved_it() {
    let decode = |bytes: &[u8]| encoding_of(bytes, true).decode(bytes).0.into_owned();
    let text = "Name;Größe\nJörg;1,5 €\nZoë;2 €\n";
    let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let windows = b"Name;Gr\xf6\xdfe\nJ\xf6rg;1,5 \x80\nZo\xeb;2 \x80\n";
    for bytes in [text.as_bytes(), format!("\u{feff}{text}").as_bytes(), &utf16, windows] {
        assert_eq!(decode(bytes), text);
    }
    for text in
        ["Größe\n170", "£3\n£4", "µg\n1\n2", "1\u{a0}200\n1\u{a0}300", "x\n3 €\n4 €", "°C\n20"]
    {
        assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(text).0), text);
    }
}

#[test]
fn a_quotation_over_two_lines_of_a_preamble_is_no_cell() {
    let rows = "  1   10.5\n  2   10.25\n".repeat(10);
    let text =
        format!("Source:  A report.\n  \"On weights\n  of silver\".\n\n\nScale  Weight\n{rows}");
    assert_eq!(read(&text, "column=Weight", Support::Real), Ok([10.5, 10.25].repeat(10)));
}

#[test]
fn a_title_does_not_say_whether_a_comma_is_part_of_a_number() {
    for text in ["Results of the class\n\n280,54\n64,51\n81,32", "1,233,767.1\n1,674,940.7"] {
        assert_refused(text, Support::Real, &["could be part of a number"]);
    }
}
