//! Data as an input of the engine: given whole, or held elsewhere and digested there.

use std::rc::Rc;

use likelihood_lab::engine::{Run, Sheet};
use likelihood_lab::scenes::{Readiness, SCENES};
use likelihood_lab::settings::{Data, key};

use crate::support::*;

const TEXT: &str = "1.2 -0.4 2.9 0.7 1.6 8.5";
const LINK: &str = "scene=data&model=cauchy&trials=200";

fn given(link: &str, data: Data) -> Run {
    let (run, problems) = Run::revise_with(None, &edits(link), &data);
    assert_eq!(problems, vec![]);
    run
}

fn outcome(run: Run) -> String {
    format!("{:?}", run.finish().report().outcome)
}

fn accepted() -> Run {
    let mut run = given(LINK, Data::Elsewhere(1));
    assert_eq!((run.readiness(), run.target()), (Readiness::Waiting, 0));
    run.accept(&Sheet::new(TEXT).digest(&run.config).unwrap());
    run
}

#[test]
fn a_digest_gives_the_same_result_as_the_text() {
    let expected = outcome(start(&format!("{LINK}&data={TEXT}")));
    let digest = Sheet::new(TEXT).digest(&start(LINK).config).unwrap();
    assert_eq!(outcome(given(LINK, Data::Text(TEXT.into()))), expected);
    assert_eq!(outcome(given(LINK, Data::Digest(digest.into()))), expected);
    assert_eq!(outcome(accepted()), expected);
    assert_ne!(outcome(given(LINK, Data::None)), expected);
}

#[test]
fn data_held_elsewhere_stay_out_of_links_and_need_a_digest_for_each_revision() {
    let run = accepted();
    let links = [run.config.link(), run.config.full_link()].concat();
    assert!(links.iter().all(|(name, _)| *name != key::DATA.name));
    assert_eq!(Run::revise(Some(&run), &edits("location0=1")).0.readiness(), Readiness::Waiting);
}

#[test]
fn trials_are_shared_only_on_the_same_data() {
    let first = accepted().config;
    let shares = |number| given(LINK, Data::Elsewhere(number)).config.shares_trials_with(&first);
    assert_eq!([1, 2].map(shares), [true, false]);
}

#[test]
fn no_text_passes_for_data_held_elsewhere() {
    let fault = given(LINK, Data::Text("\u{0}1".into())).fault().unwrap();
    assert!(fault.message.contains("not plain text"), "{fault:?}");
}

#[test]
fn a_sheet_is_read_again_only_when_the_way_to_read_it_changes() {
    let sheet = Sheet::new(TEXT);
    let sample = |edit| sheet.sample(&start(&format!("{LINK}&{edit}")).config);
    let first = sample("alpha=0.05");
    assert!(Rc::ptr_eq(&first, &sample("location0=3")));
    assert!(!Rc::ptr_eq(&first, &sample("header=yes")));
}

#[test]
fn data_reach_just_the_scenes_that_declare_it() {
    for scene in SCENES {
        let run = given(&format!("scene={}", scene.name), Data::Text(TEXT.into()));
        assert_eq!(run.config.values.has(key::DATA), scene.takes_data(), "{}", scene.name);
    }
}
