//! The scene's question, and the numbers that answer it.

use super::GOAL;
use super::Tally;
use super::sample_size::{Basis, Needed};
use super::test::{LEAST_SIMULATED_LEVEL, Source};
use super::{BY_N, Power, SIZE};
use crate::figure::{Formula, Readout, Role, Words};
use crate::format;
use crate::scenes::glrt;
use crate::settings::key;

pub fn words(scene: &Power, tally: &Tally) -> Words {
    let view = scene.large_sweep();
    let (study, is_size) = (&scene.here[view], view == SIZE);
    let (rates, needed) = (study.rates(), scene.needed(tally));
    let source = match (rates.exact, rates.true_limit) {
        (Some(_), _) => glrt::exact_name(&scene.values),
        (_, Some(_)) => "true limit".into(),
        _ => "by χ²".into(),
    };
    let is_chi_squared = rates.exact.or(rates.true_limit).is_none();
    let titles = [
        "How far from H₀ must the truth be?",
        "How large a sample is needed?",
        "Does the true size close in on α?",
    ];
    let subjects = [
        "power against the true parameter",
        "power against the sample size",
        "the false alarm rate against the sample size",
    ];
    let last = if is_size {
        Readout::new(format::given_percent(scene.values.number(key::ALPHA)), "level α", Role::Null)
    } else {
        sample_size(scene, needed)
    };
    let is_null = is_size || (view != BY_N && scene.null_is_true());
    let simulated =
        glrt::simulated_rate(scene.rejections_here(view, tally), tally.trials.into(), is_null);
    // Under H₀, χ² would only repeat α.
    let computed = (!(is_size && is_chi_squared)).then(|| {
        Readout::new(
            format::percent(rates.best()),
            source,
            if is_chi_squared { Role::Null } else { Role::Ink },
        )
    });
    let formulas = study.model.noncentrality().zip(rates.approximation).map(|(shift, rate)| {
        let tail = format!("P ( χ² ( {} , ν ) ≥ # )", study.model.degrees_of_freedom());
        vec![
            Formula::new("ν = N × ( Fisher~distance ) ²", &[])
                .equals(&format::significant(shift, 3)),
            Formula::new(&tail, &[scene.here[0].threshold]).equals(&format::percent(rate)),
        ]
    });
    let remarks = [
        which_test(scene),
        needed.filter(|_| !is_size).and_then(|needed| about_size(scene, needed)),
    ];
    Words {
        title: titles[view].into(),
        subtitle: glrt::subtitle(scene.entry, &scene.values, study.model.as_ref()),
        caveat: glrt::caveat(study.model.as_ref(), tally.failed()),
        conclusion: Vec::from_iter(remarks.into_iter().flatten()).join(" "),
        description: format!(
            "A curve of {}, with simulated points and their 95% error bars. {} {}.",
            subjects[view], last.value, last.caption
        ),
        readouts: [Some(simulated), computed, Some(last)].into_iter().flatten().collect(),
        formulas: formulas.unwrap_or_default(),
    }
}

/// "N = 34", or "N ≈ 34".
pub fn size_text(needed: Needed) -> String {
    let sign = if needed.basis == Basis::Exact { '=' } else { '≈' };
    needed.least.map_or("No N ≤ 10⁹".into(), |n| format!("N {sign} {}", format::count(n)))
}

fn sample_size(scene: &Power, needed: Option<Needed>) -> Readout {
    let goal = format::given_percent(scene.values.number(GOAL));
    let caption = format!("for {goal} power if {}", scene.entry.tested.equals(scene.effect));
    Readout::new(needed.map_or("N ≈ …".into(), size_text), caption, Role::Fit)
}

/// Says which threshold each number is for, where they differ.
fn which_test(scene: &Power) -> Option<String> {
    let is_extrapolated = scene.values.number(key::ALPHA) < LEAST_SIMULATED_LEVEL;
    let [own, planned] = [0, BY_N].map(|view| scene.here[view].threshold);
    let (kind, claim) = match scene.planned.source {
        Source::Exact if (planned / own - 1.0).abs() > 1e-9 => ("the exact", "keeps α"),
        Source::Simulation(_) if is_extrapolated => ("an extrapolated", "roughly keeps α"),
        Source::Simulation(_) => ("a simulated", "keeps α"),
        _ => return None,
    };
    Some(match scene.large_sweep() {
        BY_N => format!("With {kind} threshold, which {claim}. Small charts use χ²’s."),
        SIZE => format!("With χ²’s threshold. Power by N is for {kind} one, which {claim}."),
        _ => format!("With χ²’s threshold. N is for {kind} one, which {claim}."),
    })
}

/// What else there is to know of the sample size.
fn about_size(scene: &Power, needed: Needed) -> Option<String> {
    needed.least?;
    Some(match (needed.basis, needed.steady) {
        (_, Some(steady)) => format!("Power stays up from N = {}.", format::count(steady)),
        (Basis::Crossing, _) => "A smaller N may also do.".into(),
        (Basis::Limit, _) => "N is from the limit.".into(),
        (Basis::Simulation, _) if scene.planned.calibration().is_none() => {
            "N is found by simulation.".into()
        }
        _ if scene.sweeps[BY_N].is_lattice => "Power may dip again at a larger N.".into(),
        _ => return None,
    })
}
