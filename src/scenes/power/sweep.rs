//! The rejection rate along one setting: simulated at a few points, and computed at many.

use std::cell::OnceCell;

use super::Curve;
use super::Tally;
use super::study::Study;
use super::test::{Rates, Test};
use crate::figure::Span;
use crate::format::magnitude;
use crate::math::order;
use crate::models::Sampler;
use crate::settings::shared::{MOST_N, MOST_OBSERVATIONS};
use crate::settings::{Conflict, Key, Values, key};

/// Trials that need every observation are simulated no further than this, or than the chosen N.
const MOST_SIMULATED_N: f64 = 1e3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Varied {
    Truth,
    N,
}

pub struct Sweep {
    pub varied: Varied,
    /// The axis: the parameter itself, or the common logarithm of N.
    pub span: Span,
    /// The largest N that these settings allow.
    pub most: f64,
    pub simulated: Vec<(f64, Study)>,
    pub is_lattice: bool,
    test: Test,
    values: Values,
    /// Where the laws are evaluated. Workers never need them, so that waits for the first figure.
    xs: Vec<f64>,
    computed: OnceCell<Vec<(f64, Rates)>>,
}

impl Sweep {
    pub fn over_truth(test: &Test, values: &Values, study: &Study) -> Result<Self, Conflict> {
        let (tested, allowed) = (&test.entry.tested, test.entry.tested.allowed());
        // The width changes only with the decade of N, so that the curve is seen to steepen.
        let n = 10f64.powi(magnitude(values.number(key::N)));
        let df = study.model.limit().df;
        let reach = (study.threshold - df + 1.0).max(0.0).sqrt() + df.powf(0.25) + 1.5;
        let rising = Span::covering(
            [-1.0, 1.0].map(|side| study.model.at_distance(side * reach.ceil() / n.sqrt())),
        );
        let truth = tested.truth(values);
        let span = if rising.contains(truth) {
            rising
        } else {
            Span::covering([rising.low, rising.high, truth])
        }
        .rounded_out(10.0);
        let inside =
            |span: Span, parts| span.divide(parts).map(move |x| x.clamp(allowed.low, allowed.high));
        let marks = [truth, tested.null(values)];
        let xs = inside(span, 16).chain(inside(rising, 56)).chain(marks).collect();
        let points = span.divide(14).skip(1).take(13).filter(|&x| allowed.contains(x)).collect();
        Self::new(test, values, Varied::Truth, span, MOST_N, xs, points)
    }

    /// From the least N past `at_least`.
    pub fn over_n(
        test: &Test,
        values: &Values,
        study: &Study,
        at_least: f64,
    ) -> Result<Self, Conflict> {
        let (n, least) = (values.number(key::N), test.entry.sample_sizes.0);
        let decades = at_least.max(n).clamp(100.0, MOST_N).log10().ceil();
        let span = Span::new(0.0, decades);
        let parts = if is_lattice(test, values) { 140 } else { 24 };
        let xs = span.divide(parts).map(|x| 10f64.powf(x).round().max(least)).chain([n]).collect();

        let draws_all = !study.model.has_sufficient_statistic()
            || values.choice(key::SAMPLER) == "observations";
        let most = if draws_all {
            (MOST_OBSERVATIONS / f64::from(study.model.dimension())).floor()
        } else {
            MOST_N
        };
        let last = if draws_all && study.sampler == Sampler::Observations {
            most.min(MOST_SIMULATED_N.max(n))
        } else {
            most
        };
        let mantissas: &[f64] = if decades <= 4.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let round = (0..=decades as i32)
            .flat_map(|power| mantissas.iter().map(move |mantissa| mantissa * 10f64.powi(power)));
        let points =
            round.filter(|n| (least..=last.min(10f64.powf(decades))).contains(n)).collect();
        Self::new(test, values, Varied::N, span, most, xs, points)
    }

    fn new(
        test: &Test,
        values: &Values,
        varied: Varied,
        span: Span,
        most: f64,
        mut xs: Vec<f64>,
        points: Vec<f64>,
    ) -> Result<Self, Conflict> {
        xs.extend(&points);
        order::make_distinct(&mut xs);
        let mut sweep = Self {
            varied,
            span,
            most,
            simulated: vec![],
            is_lattice: is_lattice(test, values),
            test: test.clone(),
            values: values.clone(),
            xs,
            computed: OnceCell::new(),
        };
        for x in points {
            sweep.simulated.push((x, Study::new(test, &sweep.values_at(x))?));
        }
        Ok(sweep)
    }

    pub fn setting(&self) -> Key<'static, f64> {
        if self.varied == Varied::N { key::N } else { self.test.entry.tested.keys[0] }
    }

    fn values_at(&self, x: f64) -> Values {
        self.values.with(self.setting(), x)
    }

    /// Where a value of the setting lies on the axis.
    pub fn place(&self, x: f64) -> f64 {
        if self.varied == Varied::N { x.log10() } else { x }
    }

    pub fn studies(&self) -> impl Iterator<Item = &Study> {
        self.simulated.iter().map(|point| &point.1)
    }

    pub fn computed(&self) -> &[(f64, Rates)] {
        self.computed.get_or_init(|| {
            self.xs.iter().map(|&x| (x, self.test.rates(&self.values_at(x)))).collect()
        })
    }

    pub fn curve(&self, rejections: &[f64], tally: &Tally) -> Curve {
        let simulated = |x: f64| {
            tally.per_trial(rejections[self.simulated.iter().position(|point| point.0 == x)?])
        };
        Curve {
            x: self.xs.clone(),
            exact: self.computed().iter().map(|point| point.1.exact).collect(),
            simulated: self.xs.iter().map(|&x| simulated(x)).collect(),
            approximation: self.computed().iter().map(|point| point.1.approximation).collect(),
        }
    }
}

fn is_lattice(test: &Test, values: &Values) -> bool {
    (test.entry.model)(values).exact_law().is_some_and(|law| law.is_lattice())
}
