//! Text as people type and save it gives the clean result, or a message that names the cause.

use likelihood_lab::observations::{Decimal, Sample, Support};

fn read(text: &str, column: &str, support: Support) -> Result<Vec<f64>, String> {
    Sample::read(text, column, None).values(support).map(Vec::from)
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
        let sample = Sample::read(text, "", None);
        assert_eq!(
            (sample.values(Support::Real), sample.outline.missing),
            (Ok(&[1.0, 2.0][..]), 2),
            "{text:?}"
        );
    }
}

#[test]
fn a_table_with_several_columns_asks_which() {
    let text = "id,Height,weight\n1,170,60\n2,180,75";
    assert_refused(text, Support::Real, &["Choose the column: “Height”, “weight”"]);
    assert_eq!(read(text, "height", Support::Real), Ok(vec![170.0, 180.0]));
    assert_eq!(read(text, "3", Support::Real), Ok(vec![60.0, 75.0]));
    assert!(read(text, "age", Support::Real).unwrap_err().contains("no column “age”"));
    assert_eq!(read("1 2 3\n4 5", "all", Support::Real), Ok(vec![1.0, 2.0, 3.0, 4.0, 5.0]));
    assert_eq!(read("town,2023,2024\nA,5,6\nB,7,8", "2024", Support::Real), Ok(vec![6.0, 8.0]));
}

#[test]
fn text_that_could_mean_two_things_is_refused_until_the_mark_is_set() {
    for (text, with_point, with_comma) in [
        ("3,4", vec![3.0, 4.0], vec![3.4]),
        ("x\n\"1,234\"\n\"850\"", vec![1234.0, 850.0], vec![1.234, 850.0]),
        ("a;x\nu;1.070\nv;850", vec![1.07, 850.0], vec![1070.0, 850.0]),
    ] {
        assert_refused(text, Support::Real, &["Line", "decimal mark"]);
        for (mark, expected) in [(Decimal::Point, with_point), (Decimal::Comma, with_comma)] {
            assert_eq!(Sample::read(text, "", Some(mark)).values(Support::Real), Ok(&expected[..]));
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
        ("170 cm\n1.65 m", Support::Real, "Line 2: the unit “m”"),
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
        ("1\n2", Support::Toss, "Line 2: 2 is not a coin toss"),
        ("a,x\nu,1\n\"v,2\nw,3", Support::Real, "Line 3: a quotation mark"),
        ("a,x\nu,1\nv,2,5\nw,3", Support::Real, "Line 3 has 3 cells"),
        ("a,x\nu,1\nv,2\nTotal,3", Support::Real, "Line 4: “Total” looks like a summary"),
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

#[test]
fn any_text_gives_values_or_a_message() {
    use rand::{RngExt, SeedableRng};
    const PIECES: [&str; 22] = [
        "1", "0", "234", ".", ",", ",", ";", "\t", " ", "\n", "\n", "\r", "\"", "-", "e", "x",
        "NA", "H", "T", "#", "é", "[",
    ];
    let mut random = rand::rngs::Xoshiro128PlusPlus::seed_from_u64(1);
    for _ in 0..60_000 {
        let text: String = (0..random.random_range(0..16))
            .map(|_| PIECES[random.random_range(0..PIECES.len())])
            .collect();
        let mark = [None, Some(Decimal::Point), Some(Decimal::Comma)][random.random_range(0..3)];
        match Sample::read(&text, ["", "2", "all"][random.random_range(0..3)], mark)
            .values(Support::Real)
        {
            Ok(values) => assert!(values.iter().all(|value| value.is_finite()), "{text:?}"),
            Err(message) => assert!(message.ends_with('.'), "{text:?}: {message}"),
        }
    }
}
