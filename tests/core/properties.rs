//! Seeded random settings and random text: nothing panics, hangs, gives NaN or fails to come back.

use likelihood_lab::catalog::{Edit, pairings, params};
use likelihood_lab::draw::{Theme, svg};
use likelihood_lab::engine::Run;
use likelihood_lab::figure::Pull;
use likelihood_lab::settings::{Domain, Key, Kind, Numbers, Param};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

/// `ROUNDS=2000 cargo test properties` looks harder.
fn rounds() -> u32 {
    std::env::var("ROUNDS").map_or(40, |rounds| rounds.parse().unwrap())
}

/// Anywhere in the range, at every scale, and often right beside another value.
fn any_value(param: &Param, near: f64, random: &mut Xoshiro128PlusPlus) -> String {
    let mut between =
        |low: f64, high: f64| (low.ln() + random.random::<f64>() * (high / low).ln()).exp();
    let beside = near * (1.0 + between(1e-16, 1.0)) + between(1e-20, 1e-3) * f64::from(near == 0.0);
    let number = match &param.kind {
        _ if param.name == "trials" => between(1.0, 80.0).floor() - 1.0,
        Kind::Number(numbers) => any_number(numbers, beside, &mut between),
        Kind::List { items, lengths: (fewest, most) } => {
            let length = between(*fewest as f64, *most as f64).round() as usize;
            return (0..length)
                .map(|_| format!("{} ", any_number(items, beside, &mut between)))
                .collect();
        }
        Kind::Choice(choices) => {
            return choices[random.random_range(0..choices.len())].value.into();
        }
        Kind::Text if param.name == "column" => return String::new(),
        Kind::Text | Kind::Data => {
            let (count, scale, spread) =
                (between(1.0, 80.0), between(1e-12, 1e12), between(1.000_000_1, 1e4));
            let (is_whole, is_coin) = (between(0.5, 2.0) < 1.0, between(1.0, 9.0) < 1.5);
            let values = (0..count as u32).map(|_| match scale * between(1.0, spread) {
                _ if is_coin => between(0.3, 1.9).floor(),
                value if is_whole => value.round(),
                value => value,
            });
            return String::from_iter(values.map(|value| format!("{value:e} ")));
        }
    };
    number.to_string()
}

fn any_number(numbers: &Numbers, beside: f64, between: &mut impl FnMut(f64, f64) -> f64) -> f64 {
    match (numbers.limits, numbers.domain) {
        (Some((min, max)), domain) if domain.is_whole() => between(min.max(1.0), max).round(),
        (Some((min, max)), _) if between(1.0, 4.0) < 1.5 => beside.clamp(min, max),
        (Some((_, max)), Domain::Real) => between(1e-9, max).copysign(between(0.5, 2.0) - 1.0),
        (Some((min, max)), Domain::Probability) if between(0.5, 2.0) < 1.0 => {
            (1.0 - between(min, 1.0)).clamp(min, max)
        }
        (Some((min, max)), _) => between(min, max),
        (None, Domain::Probability) => between(1e-30, 0.999),
        (None, _) => numbers.nearest(1.0 + between(1e-9, 1e15)),
    }
}

fn assert_sound(run: Run, edits: &[Edit]) -> Run {
    let run = if run.batch_milliseconds() > 30.0 { run } else { run.finish() };
    let figure = run.figure();
    for panel in &figure.panels {
        assert!(
            panel.x.span.width().is_normal() && panel.y.span.width().is_normal(),
            "{edits:?}: {}",
            panel.id
        );
    }
    let everything = format!("{:?}{:?}{:?}", run.report(), figure.words, run.controls())
        + &svg(figure, 960.0, 540.0, Theme::Light);
    assert!(!everything.contains("NaN"), "{edits:?}");
    run
}

#[test]
fn any_allowed_settings_give_a_picture_that_can_be_dragged_and_linked_to() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(11);
    for (scene, model) in pairings() {
        for _ in 0..rounds() {
            let mut edits: Vec<Edit> = vec![
                ("scene".into(), Some(scene.name.into())),
                ("model".into(), Some(model.name.into())),
            ];
            let mut near = model.tested.defaults[0];
            for param in &params(scene, model)[2..] {
                if param.name == "trials" || random.random_bool(0.5) {
                    let text = any_value(param, near, &mut random);
                    near = if model.tested.keys.contains(&Key::new(&param.name)) {
                        text.parse().unwrap()
                    } else {
                        near
                    };
                    edits.push((param.name.clone(), Some(text)));
                }
            }
            let run = assert_sound(Run::revise(None, &edits).0, &edits);

            let as_edits = |link: Vec<(&str, String)>| {
                Vec::from_iter(link.into_iter().map(|(name, text)| (name.into(), Some(text))))
            };
            let [short, full] = [run.config.link(), run.config.full_link()]
                .map(|link| Run::revise(None, &as_edits(link)));
            assert_eq!(
                (&short.0.config.values, &short.1),
                (&run.config.values, &vec![]),
                "{edits:?}"
            );
            assert_eq!(
                (&full.0.config.values, &full.1),
                (&run.config.values, &vec![]),
                "{edits:?}"
            );

            for panel in run.figure().panels {
                let to = panel.at(
                    random.random_range(0..=4) as f64 / 4.0,
                    random.random_range(0..=4) as f64 / 4.0,
                );
                for handle in &panel.handles {
                    let moves = run.dragged(Pull {
                        panel: panel.id,
                        setting: handle.setting,
                        to,
                        rounded: to,
                    });
                    let problems = Run::revise(Some(&run), &moves).1;
                    let is_conflict = |message: &str| message.contains("can be at most");
                    assert!(
                        problems.iter().all(|problem| is_conflict(&problem.message)),
                        "{edits:?}: {problems:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn any_text_for_any_setting_gives_a_result_or_names_the_setting() {
    const PIECES: [&str; 20] = [
        "1", "0", "9", "-", "−", ".", ",", "e", "400", "/", "%", " ", "inf", "NaN", "<b>", "\0",
        "😀", "auto", "data", "\n",
    ];
    let mut random = Xoshiro128PlusPlus::seed_from_u64(12);
    for (scene, model) in pairings() {
        let rows = params(scene, model);
        for _ in 0..rounds() {
            let name = rows[random.random_range(2..rows.len())].name.as_str();
            let text: String = (0..random.random_range(0..4))
                .map(|_| PIECES[random.random_range(0..PIECES.len())])
                .collect();
            let edits = [("scene", scene.name), ("model", model.name), (name, &text)]
                .map(|(name, text)| (name.into(), Some(text.into())));
            match Run::new(&edits) {
                Ok(run) => {
                    assert!(!format!("{:?}", run.report().outcome).contains("NaN"), "{edits:?}")
                }
                Err(problems) => {
                    assert!(problems[0].message.contains(name), "{edits:?}: {problems:?}")
                }
            }
        }
    }
}
