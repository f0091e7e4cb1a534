//! The scene's question, and the numbers that answer it.

use super::Power;
use crate::figure::{Formula, Readout, Role, Words};
use crate::format;
use crate::scenes::glrt;
use crate::tally::Tally;

pub fn words(scene: &Power, tally: &Tally) -> Words {
    let view = scene.large_sweep();
    let is_size = scene.values.choice("view") == "size";
    let (study, rejections) = (&scene.here[usize::from(is_size)], tally.sums[usize::from(is_size)]);
    let rates = study.rates();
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
        Readout::new(format::given_percent(scene.values.number("alpha")), "level α", Role::Null)
    } else {
        sample_size(scene, rates.exact.is_some())
    };
    let simulated =
        glrt::simulated_rate(rejections, tally.trials.into(), is_size || scene.null_is_true());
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
            Formula::new(&tail, &[study.threshold]).equals(&format::percent(rate)),
        ]
    });
    Words {
        title: titles[view].into(),
        subtitle: glrt::subtitle(scene.entry, &scene.values, study.model.as_ref()),
        caveat: glrt::caveat(study.model.as_ref(), tally.sums[tally.sums.len() - 1]),
        description: format!(
            "A curve of {}, with simulated points and their 95% error bars. {} {}.",
            subjects[view], last.value, last.caption
        ),
        readouts: [Some(simulated), computed, Some(last)].into_iter().flatten().collect(),
        formulas: formulas.unwrap_or_default(),
        ..Words::default()
    }
}

fn sample_size(scene: &Power, is_exact: bool) -> Readout {
    let goal = format::given_percent(scene.values.number("goal"));
    let caption = format!("for {goal} power if {}", scene.entry.tested.equals(scene.effect));
    let value = match scene.needed {
        Some(n) => format!("N {} {}", if is_exact { '=' } else { '≈' }, format::count(n)),
        None => "N > 10⁹".into(),
    };
    Readout::new(value, caption, Role::Fit)
}
