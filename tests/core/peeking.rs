//! Optional stopping, against the classical table, exact recursions and Doob's bound.

use likelihood_lab::math::counts::Count;
use likelihood_lab::math::special::Side;

use crate::support::*;
use crate::walks::cases;

fn assert_share(link: &str, field: &str, trials: f64, expected: f64) {
    let rate = number(&result(&format!("scene=peeking&trials={trials}&{link}"))[field]);
    assert_rate(rate * trials, trials, expected, link);
}

#[test]
fn it_reproduces_the_table_of_repeated_tests_however_far_apart_the_looks() {
    for case in cases().iter().filter(|case| case["quantity"] == "peeking") {
        let [looks, alpha, sides] =
            ["looks", "alpha", "sides"].map(|name| number(&case["inputs"][name]));
        for (every, more) in [(1.0, "mu1=-3"), (3.0, "sampler=observations"), (1e4, "")] {
            let link =
                format!("n={}&every={every}&alpha={alpha}&sides={sides}&{more}", looks * every);
            assert_share(&link, "pValueRate", (2e7 / looks).min(4e5), number(&case["value"]));
        }
    }
}

#[test]
fn the_ratio_reaches_b_as_often_as_it_should() {
    for case in cases().iter().filter(|case| case["quantity"] == "crossing_normal") {
        let [delta, b, n] = ["delta", "b", "n"].map(|name| &case["inputs"][name]);
        assert_share(&format!("mu1={delta}&b={b}&n={n}"), "ratioRate", 3e5, number(&case["value"]));
    }
    // Steps of ±ln 2 land on b exactly, so there is no overshoot and Doob's bound is met.
    assert_share("model=bernoulli&p0=1/3&p1=2/3&b=8&n=300", "ratioRate", 2e5, 0.125);
    assert_share("model=bernoulli&p0=2/3&p1=1/3&b=8&n=300", "ratioRate", 2e5, 0.125);
}

#[test]
fn under_every_null_the_p_value_is_fooled_and_the_ratio_is_not() {
    for [under_null, under_alternative, _] in family_links() {
        let rates = |link: &str| {
            let result = result(&format!("scene=peeking&n=500&trials=2e4&{link}"));
            ["pValueRate", "ratioRate"].map(|name| number(&result[name]))
        };
        let [p_value, ratio] = rates(&under_null);
        assert!(p_value > 0.3 && 0.015 < ratio && ratio < 0.05, "{under_null}: {p_value}, {ratio}");
        assert_eq!(rates(&under_alternative), [1.0, 1.0]);
    }
}

#[test]
fn one_look_at_a_continuous_law_has_size_alpha() {
    for model in
        ["normal-variance", "normal-variance&sigma1=0.5", "exponential", "exponential&rate1=0.2"]
    {
        for (n, alpha) in [(1.0, 0.05), (1.0, 1e-12), (3.0, 0.3), (700.0, 0.05), (1e7, 0.01)] {
            for sides in [1, 2] {
                let link = format!("model={model}&n={n}&every=1e7&alpha={alpha}&sides={sides}");
                assert_share(&link, "pValueRate", if n == 700.0 { 2e4 } else { 2e5 }, alpha);
            }
        }
    }
}

/// Carries the law of the total forward, and removes each value whose exact p-value is at most α.
fn lattice_rate(one: Count, every: usize, looks: usize, alpha: f64, sides: &[Side]) -> f64 {
    let step = one.times(every as f64);
    let masses: Vec<_> = (0..=step.bulk().1 as u32).map(|k| step.mass(k.into())).collect();
    let mut running = vec![1.0];
    for look in 1..=looks {
        let mut next = vec![0.0; running.len() + masses.len()];
        for (total, chance) in running.iter().enumerate() {
            next[total..].iter_mut().zip(&masses).for_each(|(next, mass)| *next += chance * mass);
        }
        let law = step.times(look as f64);
        let tail = |k: f64, side| law.tails(if side == Side::Above { k } else { k + 1.0 }).on(side);
        let goes_on = |k| {
            sides.iter().all(|&side| tail(k, side) * sides.len() as f64 > alpha * (1.0 + 1e-12))
        };
        running = (0..)
            .zip(next)
            .map(|(k, chance)| if goes_on(f64::from(k)) { chance } else { 0.0 })
            .collect();
    }
    1.0 - running.iter().sum::<f64>()
}

#[test]
fn counts_stop_exactly_where_their_p_value_says() {
    let (coin, both) = (|p| Count::Binomial { n: 1.0, p }, [Side::Above, Side::Below]);
    for (link, one, every, looks, alpha, sides) in [
        ("bernoulli", coin(0.5), 1, 5, 1.0 / 32.0, &both[..1]),
        ("bernoulli&sides=2", coin(0.5), 1, 600, 0.05, &both[..]),
        ("bernoulli&p0=0.97", coin(0.97), 7, 60, 0.05, &both[1..]),
        ("poisson&rate0=4", Count::Poisson { mean: 4.0 }, 1, 90, 0.1, &both[1..]),
        ("poisson&rate0=0.01&sides=2", Count::Poisson { mean: 0.01 }, 50, 40, 0.05, &both[..]),
    ] {
        let link = format!("model={link}&every={every}&n={}&alpha={alpha}", every * looks);
        assert_share(&link, "pValueRate", 2e5, lattice_rate(one, every, looks, alpha, sides));
    }
}

#[test]
fn a_longer_horizon_extends_the_same_studies() {
    let curve = |n: u32| {
        let curve = &result(&format!("scene=peeking&trials=200&n={n}"))["curve"];
        ["n", "pValueRate"].map(|name| numbers(&curve[name]))
    };
    let ([n, short], [long_n, long]) = (curve(1234), curve(200_000));
    assert_eq!(n[n.len() - 3..], [1100.0, 1200.0, 1234.0]);
    assert_eq!(short[..n.len() - 1], long[..n.len() - 1]);
    assert!(
        long.is_sorted() && long[long.len() - 1] > short[n.len() - 1] && long_n.ends_with(&[2e5])
    );
}

#[test]
fn equal_hypotheses_never_reject() {
    let result = result("scene=peeking&mu1=0&mu=3&n=1e7&sides=2");
    assert_eq!((number(&result["pValueRate"]), number(&result["ratioRate"])), (0.0, 0.0));
}
