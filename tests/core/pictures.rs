//! Every scene draws, legibly, at its defaults and at the corners of its settings.

use likelihood_lab::catalog::{pairings, params};
use likelihood_lab::draw::{Rect, Shape, Surface, Text, Theme, View, svg};
use likelihood_lab::engine::Run;
use likelihood_lab::figure::{Figure, Mark, Role, Slot};
use likelihood_lab::settings::{Domain, Kind, Numbers, Param};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::*;

const ROUNDS: u32 = 80;

/// The charts' share of a 1280×720 slide, and of a 360 px phone.
fn surfaces(figure: &Figure) -> [Surface; 2] {
    let surface = |width, height, em| Surface {
        area: Rect::sized(0.0, 0.0, width, height),
        em,
        pixel: 1.0,
        theme: Theme::Light,
    };
    let stacked = figure.panels.iter().filter(|panel| panel.slot == Slot::Under).count() as f64;
    [surface(940.0, 505.0, 16.5), surface(338.0, 462.0 + 84.0 * stacked, 14.0)]
}

fn texts(figure: Figure, surface: &Surface) -> Vec<Text> {
    let shapes = View::default().show(figure.panels, surface, 1.0).shapes;
    shapes
        .into_iter()
        .filter_map(|shape| if let Shape::Text(text) = shape { Some(text) } else { None })
        .collect()
}

fn assert_legible(run: &Run, link: &str) {
    for panel in run.figure().panels {
        assert!(
            panel.x.span.width() > 0.0 && panel.y.span.width() > 0.0,
            "{link}: {} has no area",
            panel.id
        );
    }
    for surface in surfaces(&run.figure()) {
        let texts = texts(run.figure(), &surface);
        for (index, text) in texts.iter().enumerate() {
            let bounds = text.bounds().grown(-1.0);
            assert!(
                surface.area.contains((bounds.left, bounds.top))
                    && surface.area.contains((bounds.right, bounds.bottom)),
                "{link}: {text:?}"
            );
            let clash = texts[..index].iter().find(|other| other.bounds().overlaps(&bounds));
            assert!(clash.is_none(), "{link}: {} lies on {}", text.text, clash.unwrap().text);
        }
    }
    let everything = format!("{:?}{:?}", run.report(), run.figure().words)
        + &svg(run.figure(), 960.0, 540.0, Theme::Dark);
    assert!(!everything.contains("NaN") && !everything.contains("inf<"), "{link}");
}

/// The ends of a setting's range, and every choice.
fn corners(param: &Param) -> Vec<String> {
    match &param.kind {
        _ if param.name == "trials" => ["0", "1", "5"].map(String::from).into(),
        Kind::Number(Numbers { limits: Some((min, max)), .. }) => {
            vec![min.to_string(), max.to_string()]
        }
        Kind::Number(Numbers { domain: Domain::Probability, .. }) => {
            vec!["1e-300".into(), "0.9999999999999999".into()]
        }
        Kind::Number(numbers) => vec![numbers.ends().0.to_string(), "1e12".into(), "1e308".into()],
        Kind::List { items, lengths } => vec![
            format!("{} ", items.ends().0).repeat(lengths.0),
            format!("{} ", items.ends().1).repeat(lengths.1),
        ],
        Kind::Text if param.name == "column" => vec![String::new()],
        Kind::Text | Kind::Data => [
            "",
            "0",
            "1",
            "1 1 1",
            "0 0 0",
            "1 0 1 1",
            "1e-100 1e100",
            "7 7.000000000000001",
            "1e9 0 3",
            "-1e15 -1.0000001e15",
        ]
        .map(String::from)
        .into(),
        Kind::Choice(choices) => choices.iter().map(|choice| choice.value.into()).collect(),
    }
}

#[test]
fn the_corners_of_the_settings_give_a_legible_picture_and_no_nan() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(5);
    for (scene, model) in pairings() {
        let mut drawn = 0;
        for _ in 0..ROUNDS {
            let mut link = format!("scene={}&model={}", scene.name, model.name);
            for param in &params(scene, model)[2..] {
                let corners = corners(param);
                if param.name == "trials" || random.random_bool(0.6) {
                    link += &format!(
                        "&{}={}",
                        param.name,
                        corners[random.random_range(0..corners.len())]
                    );
                }
            }
            if let Ok(run) = Run::new(&edits(&link)) {
                // The longest walks take seconds, so they are drawn before their first trial.
                let run = if run.batch_milliseconds() > 500.0 { run } else { run.finish() };
                assert_legible(&run, &link);
                drawn += 1;
            }
        }
        assert!(drawn > ROUNDS / 5, "{} with {} was mostly refused", scene.name, model.name);
    }
}

#[test]
fn on_a_slide_the_defaults_show_every_label_in_large_type() {
    for (scene, model) in pairings() {
        let link = format!("scene={}&model={}", scene.name, model.name);
        let run = start(&link).finish();
        assert_legible(&run, &link);
        let texts = texts(run.figure(), &surfaces(&run.figure())[0]);
        assert!(
            texts.iter().all(|text| text.size >= 15.0),
            "{link}: {:?}",
            texts.iter().find(|text| text.size < 15.0)
        );
        for label in run.figure().panels.iter().flat_map(|panel| &panel.labels) {
            assert!(
                texts.iter().any(|text| label.text().starts_with(&text.text)),
                "{link}: no room for {}",
                label.text()
            );
        }
    }
}

#[test]
fn bars_are_a_density_split_at_the_threshold() {
    for link in [
        "n=5",
        "n=5&alpha=0.3&sigma=1.4",
        "view=p-values&n=2",
        "view=p-values&alpha=0.004",
        "view=p-values&alpha=0.12",
    ] {
        let run = start(link).finish();
        let (result, figure) = (report(&run), run.figure());
        let area = |wanted: Role| -> f64 {
            let bars = figure.panels[0].marks.iter().filter_map(|mark| match mark {
                Mark::Bars { role, bars, .. } if *role == wanted => Some(bars),
                _ => None,
            });
            bars.flatten().map(|bar| bar.height * (bar.high - bar.low)).sum()
        };
        let overflow = if link.contains("p-values") {
            0.0
        } else {
            number(&result["histogram"]["overflow"]) / 1e4
        };
        let rate = number(&result["rejectionRate"]);
        assert_close(area(Role::Reject) + overflow, rate, 1e-12);
        // Under a very small α, the rejected trials are painted over part of the first bar.
        assert_close(
            area(Role::Data),
            if link.contains("0.004") { 1.0 } else { 1.0 - rate },
            1e-12,
        );
    }
}

#[test]
fn distant_trials_and_the_limit_both_stay_in_view() {
    let figure = start("n=1e6&sigma=2").finish().figure();
    let span = |slot| figure.panels.iter().find(|panel| panel.slot == slot).unwrap().x.span;
    assert!(
        span(Slot::Before).contains(3.84) && span(Slot::Main).contains(1e6 * (3.0 - 4f64.ln()))
    );
    assert!(span(Slot::Main).width() < 1e5);
}

#[test]
fn a_trial_without_observations_says_so() {
    let says_so = |link| {
        svg(start(link).figure(), 960.0, 540.0, Theme::Light).contains("no observations drawn")
    };
    assert!(says_so("n=5000") && !says_so("n=500"));
}
