//! Reading, refusing and carrying over settings.

use likelihood_lab::catalog::pairings;
use likelihood_lab::engine::Run;
use likelihood_lab::settings::{Domain, Input, Key, Kind, Param, Value, key};

use crate::support::*;

fn refusal(link: &str) -> String {
    let problems = Run::new(&edits(link)).err().unwrap_or_else(|| panic!("{link} was accepted"));
    problems.into_iter().map(|problem| problem.message).collect()
}

#[test]
fn numbers_are_read_as_people_type_them() {
    for (name, text, value) in [
        ("trials", "1e5", 1e5),
        ("trials", "100,000", 1e5),
        ("trials", " 1 000 000 ", 1e6),
        ("trials", "2.5E3", 2500.0),
        ("alpha", "5.1%", 0.051),
        ("alpha", "1/20", 0.05),
        ("alpha", "0,050", 0.05),
        ("alpha", ".01", 0.01),
        ("sigma", "1,5", 1.5),
        ("sigma", "1.500", 1.5),
        ("mu", "−3", -3.0),
        ("mu", "-1,000,000", -1e6),
        ("seed", "4294967295", 4294967295.0),
    ] {
        assert_eq!(
            start(&format!("{name}={text}")).config.values.number(Key::new(name)),
            value,
            "{text}"
        );
    }
}

#[test]
fn a_refusal_names_the_setting_and_what_it_allows() {
    for (link, parts) in [
        ("n=0", &["n (Sample size N)", "whole number from 1 to 1,000,000,000", "“0”"][..]),
        ("n=2.5", &["whole number"]),
        ("n=", &["n (Sample size N)"]),
        ("sigma=-1", &["sigma (True spread σ)", "0.001 to 10,000"]),
        ("sigma=NaN", &["sigma"]),
        ("sigma=1/0", &["sigma"]),
        ("sigma=1,500", &["thousands or decimals"]),
        ("trials=10.000", &["thousands or decimals"]),
        ("trials=lots", &["trials", "0 to 100,000,000"]),
        ("alpha=0.6", &["10⁻¹² to 0.5"]),
        ("seed=4294967296", &["seed"]),
        ("scene=wilkes", &["scene", "wilks"]),
        ("model=normal", &["model", "normal-variance"]),
        ("scene=evidence&prior=1", &["prior", "strictly between 0 and 1"]),
        ("sigam=2", &["“sigam”", "Did you mean sigma?"]),
        ("N=5", &["Did you mean n?"]),
        ("prior=0.3", &["wilks scene", "no setting “prior”", "alpha"]),
        ("model=cauchy&sampler=sufficient", &["sampler", "no sufficient statistic"]),
        ("noise=t5&n=1e6", &["n (Sample size N) can be at most 100,000"]),
        ("noise=t5&rule=exact", &["rule", "no exact law"]),
        ("model=weibull&n=1", &["from 2 to 100,000"]),
        ("model=poisson&rule=bartlett", &["rule", "chi-squared, exact"]),
        ("model=poisson&sigma=2", &["poisson model has no setting “sigma”"]),
        ("model=normal-mean&dim=1000&n=101&sampler=observations", &["at most 100, not 101"]),
        ("sampler=observations&n=1e9", &["Sampler", "at most 100,000"]),
    ] {
        let message = refusal(link);
        assert!(parts.iter().all(|part| message.contains(part)), "{link}: {message}");
    }
}

#[test]
fn long_text_is_cut_short_in_a_refusal() {
    let long = "é".repeat(100_000);
    assert!(refusal(&format!("n={long}&{long}=1")).len() < 600);
}

#[test]
fn a_refused_edit_keeps_the_last_good_value_and_the_other_edits() {
    let before = start("n=7&sampler=observations");
    for bad in ["n=0", "n=1e9"] {
        let (after, problems) = Run::revise(Some(&before), &edits(&format!("{bad}&alpha=0.1")));
        let values = &after.config.values;
        assert_eq!(
            (values.number(key::N), values.number(key::ALPHA), problems.len()),
            (7.0, 0.1, 1),
            "{bad}"
        );
    }
}

#[test]
fn the_truth_follows_the_null_until_it_is_set() {
    let truth_after = |before, edit| {
        Run::revise(Some(&start(before)), &edits(edit)).0.config.values.number(key::SIGMA)
    };
    assert_eq!(truth_after("", "sigma0=3"), 3.0);
    assert_eq!(truth_after("sigma=1", "sigma0=3"), 1.0);
    assert_eq!(truth_after("sigma=1&sigma0=3", "sigma"), 3.0);
}

#[test]
fn a_new_scene_keeps_what_means_the_same() {
    let (after, problems) = Run::revise(
        Some(&start("n=5&trials=1e6&sigma=2&seed=9&alpha=0.1")),
        &edits("scene=evidence"),
    );
    let kept =
        [key::N, key::TRIALS, key::SIGMA, key::SEED].map(|key| after.config.values.number(key));
    assert_eq!((kept, problems), ([100.0, 1000.0, 2.0, 9.0], vec![]));
}

#[test]
fn the_automatic_sampler_changes_past_a_thousand_observations() {
    assert_eq!(result("n=1000&trials=0")["sampler"], "observations");
    assert_eq!(result("n=1001&trials=0")["sampler"], "sufficient");
}

#[test]
fn every_stop_and_box_text_survives_a_link() {
    for (scene, model) in pairings() {
        let base = format!("scene={}&model={}", scene.name, model.name);
        let controls = start(&base).config.controls();
        for (index, control) in controls.iter().enumerate() {
            assert!(
                controls[..index].iter().all(|other| other.name != control.name),
                "{} twice",
                control.name
            );
            let Input::Number { stops, snaps, .. } = &control.input else { continue };
            assert!(
                stops.is_sorted() && snaps.iter().all(|snap| stops.contains(snap)),
                "{base}: {}",
                control.name
            );
            for stop in stops.iter().step_by(11) {
                let config = start(&format!("{base}&{}={stop}", control.name)).config;
                let link: Vec<_> =
                    config.link().iter().map(|(name, text)| format!("{name}={text}")).collect();
                assert_eq!(start(&link.join("&")).config.values, config.values);
                let Input::Number { text, .. } = &config.controls()[index].input else {
                    unreachable!()
                };
                assert_eq!(
                    start(&format!("{base}&{}={text}", control.name)).config.values,
                    config.values
                );
            }
        }
    }
}

#[test]
fn one_models_known_value_never_becomes_anothers_truth() {
    let switch = |from: &str, edit: &str| {
        let (run, problems) = Run::revise(Some(&start(from)), &edits(edit));
        assert_eq!(problems, vec![]);
        run.config.values
    };
    let mean = switch("mu=3&sigma=2&n=7", "model=normal-mean");
    assert_eq!([key::MU, key::SIGMA, key::N].map(|key| mean.number(key)), [0.0, 1.0, 7.0]);
    assert_eq!(switch("model=normal-mean&mu=0.5", "model=boundary").number(key::MU), 0.5);
    assert_eq!(switch("model=exponential&rate=3", "model=poisson").number(Key::new("rate")), 1.0);
    assert_eq!(switch("model=poisson", "scene=threshold").choice(key::MODEL), "normal-mean");
}

#[test]
fn a_value_that_must_give_way_goes_to_the_nearest_and_says_so() {
    for (from, edit, to, words) in [
        ("n=1e6", "noise=laplace", "n=100000", "Sample size N went from 1,000,000 to 100,000"),
        ("n=1e9", "model=cauchy", "n=100000", "Sample size N went from 1,000,000,000 to 100,000"),
        ("n=1", "model=weibull", "n=2", "Sample size N went from 1 to 2"),
        ("n=1e6", "sampler=observations", "n=100000", "draw every value"),
        ("model=normal-mean&n=5e3&sampler=observations", "dim=30", "n=3333", "5,000 to 3,333"),
        ("rule=exact", "noise=t5", "rule=chi-squared", "Threshold went from “Exact law”"),
        ("rule=bartlett", "model=poisson", "rule=chi-squared", "does not have “Bartlett”"),
        ("sampler=sufficient", "model=cauchy", "sampler=auto", "Sampler went from"),
        ("scene=data&model=normal-mean&mu0=1e9", "scene=wilks", "mu0=1000000", "H₀’s mean μ₀"),
    ] {
        let (run, problems) = Run::revise(Some(&start(from)), &edits(edit));
        let (name, value) = to.split_once('=').unwrap();
        assert_eq!(run.config.values.get(name).unwrap().canonical(), value, "{from}, {edit}");
        let [notice] = &problems[..] else { panic!("{from}, {edit}: {problems:?}") };
        assert!(notice.settings.is_empty() && notice.message.contains(words), "{notice:?}");
    }
}

#[test]
fn a_menu_offers_only_what_works() {
    let links =
        pairings().map(|(scene, model)| format!("scene={}&model={}", scene.name, model.name));
    for link in links.chain(["noise=t5".into(), "scene=power&noise=laplace".into()]) {
        let run = start(&link);
        for control in run.controls().iter().filter(|control| control.name != "scene") {
            let Input::Choice { choices, .. } = &control.input else { continue };
            for (value, _) in choices {
                let edit = edits(&format!("{}={value}", control.name));
                let refused = Run::revise(Some(&run), &edit).1;
                assert!(
                    refused.iter().all(|problem| problem.settings.is_empty()),
                    "{link}: {refused:?}"
                );
            }
        }
    }
}

#[test]
fn a_value_carries_over_only_to_a_control_that_reads_the_same() {
    let links = Vec::from_iter(
        pairings().map(|(scene, model)| format!("scene={}&model={}", scene.name, model.name)),
    );
    for from in &links {
        let defaults = start(from).config;
        let numbers = defaults.params.iter().filter(|param| matches!(param.kind, Kind::Number(_)));
        let pair = |param: &Param| {
            (param.name.clone(), defaults.values.get(&param.name).map(|value| value.canonical()))
        };
        let all_set = [edits(from), numbers.map(pair).collect()].concat();
        let before = Run::revise(None, &all_set).0;
        for to in &links {
            let after = Run::revise(Some(&before), &edits(to)).0.config;
            for param in after.params.iter().filter(|param| matches!(param.kind, Kind::Number(_))) {
                let is_carried = after.chosen.get(&param.name).is_some();
                let reads_the_same =
                    before.config.param(&param.name).is_some_and(|old| old.label == param.label);
                assert!(reads_the_same || !is_carried, "{} from {from} to {to}", param.name);
            }
        }
    }
}

fn means() -> Param {
    Param::list(Key::new("means"), "True means", Domain::Real.within(-1e6, 1e6), (2, 4), &[0.0; 2])
}

#[test]
fn a_list_is_read_as_typed_or_as_an_array_and_printed_to_read_back() {
    for (text, items, printed) in [
        ("9 3 3 1", &[9.0, 3.0, 3.0, 1.0][..], "9 3 3 1"),
        (" −1\t2.5\n1e-7 ", &[-1.0, 2.5, 1e-7], "-1 2.5 1e-7"),
        ("1, 2, 3", &[1.0, 2.0, 3.0], "1 2 3"),
        ("1,5 2,5", &[1.5, 2.5], "1.5 2.5"),
        ("[1,500,0.25]", &[1.0, 500.0, 0.25], "1 500 0.25"),
        ("1/3 5%", &[1.0 / 3.0, 0.05], "0.3333333333333333 0.05"),
    ] {
        let value = means().parse(text).unwrap();
        assert_eq!((&value, value.canonical()), (&Value::List(items.into()), printed.into()));
        assert_eq!(serde_json::to_value(&value).unwrap(), serde_json::json!(items));
        assert_eq!(means().parse(printed), Ok(value));
    }
}

#[test]
fn a_list_is_refused_for_its_length_or_for_any_item() {
    for text in ["", "[]", "1", "1 2 3 4 5", "1 x", "1 2e6", "1 NaN", "1,2,3", "[1,,2]", "[1,null]"]
    {
        let message = means().parse(text).unwrap_err().message;
        let allowed =
            "2 to 4 numbers with spaces between, each a number from −1,000,000 to 1,000,000";
        assert!(
            message.starts_with("means (True means)") && message.contains(allowed),
            "{message}"
        );
    }
    assert!(means().parse("1,500 2").unwrap_err().message.contains("thousands or decimals"));
}
