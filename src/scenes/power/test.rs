//! How a test gets its threshold at each sample size, and how often it then rejects in theory.

use super::GOAL;
use crate::cache::Cache;
use crate::math::law::Law;
use crate::models::{Model, ModelEntry, Rule};
use crate::settings::{Choice, Conflict, Kind, Param, Value, Values, key};

/// Too few trials reach a smaller level. The factor that this one needs is used for those too.
pub const LEAST_SIMULATED_LEVEL: f64 = 0.005;

#[derive(Clone)]
pub struct Test {
    pub entry: &'static ModelEntry,
    pub source: Source,
    /// The upper α point of χ².
    chi_squared: f64,
    pub cache: Cache,
}

/// Where a threshold comes from.
#[derive(Clone, Copy)]
pub enum Source {
    /// It is this at every N.
    Fixed(f64),
    /// From the `rule` setting, which repairs that of χ².
    Rule,
    /// From the exact law, whatever that setting says.
    Exact,
    /// That of χ², raised as far as trials under H₀ show that it must be.
    Simulation(Calibration),
}

/// The level that trials under H₀ are held to, and χ²'s upper point for it.
#[derive(Clone, Copy)]
pub struct Calibration {
    pub level: f64,
    pub point: f64,
}

/// The chance of rejecting, by each law that the model has.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub exact: Option<f64>,
    /// For large N, where Wilks' theory is wrong.
    pub true_limit: Option<f64>,
    pub approximation: Option<f64>,
}

/// The `rule` row of the other scenes, with one more choice as its default.
pub fn with_automatic_rule(param: Param) -> Param {
    let others = match &param.kind {
        Kind::Choice(others) if param.name == key::RULE.name => others,
        _ => return param,
    };
    let choices = [&[Choice { value: "auto", label: "Automatic" }], &others[..]].concat();
    Param { kind: Kind::Choice(choices), ..param }.starts_at(Value::Choice("auto")).help(
        "The law under H₀ whose upper α point is the threshold. Automatic takes χ², but finds the \
         sample size and the power by N for a test that keeps α.",
    )
}

impl Test {
    /// The test at the settings, and the one for which a sample size is found.
    pub fn pair(
        entry: &'static ModelEntry,
        values: &Values,
        cache: &Cache,
    ) -> Result<[Self; 2], Conflict> {
        let (model, alpha) = ((entry.model)(values), values.number(key::ALPHA));
        let chi_squared = model.limit().critical_value(alpha);
        let sources = match values.choice(key::RULE) {
            "auto" if model.exact_law().is_some() => [Source::Fixed(chi_squared), Source::Exact],
            "auto" => {
                let level = alpha.max(LEAST_SIMULATED_LEVEL);
                let point = model.limit().critical_value(level);
                [Source::Fixed(chi_squared), Source::Simulation(Calibration { level, point })]
            }
            "chi-squared" => [Source::Fixed(chi_squared); 2],
            _ => Rule::new(entry, values, cache).map(|_| [Source::Rule; 2])?,
        };
        Ok(sources.map(|source| Self { entry, source, chi_squared, cache: cache.clone() }))
    }

    /// With the threshold that it has at these settings. That does not depend on the truth.
    pub fn fixed_at(&self, values: &Values) -> Self {
        Self { source: Source::Fixed(self.threshold(values)), ..self.clone() }
    }

    pub fn calibration(&self) -> Option<Calibration> {
        if let Source::Simulation(calibration) = self.source { Some(calibration) } else { None }
    }

    pub fn null_model(&self, values: &Values) -> Box<dyn Model> {
        let tested = &self.entry.tested;
        (self.entry.model)(&values.with(tested.keys[0], tested.null(values)))
    }

    /// Before any calibration.
    pub fn threshold(&self, values: &Values) -> f64 {
        let rule = match self.source {
            Source::Fixed(threshold) => return threshold,
            Source::Simulation(_) => return self.chi_squared,
            Source::Rule => values.choice(key::RULE),
            Source::Exact => "exact",
        };
        // Thresholds are remembered by their settings, so leave out those that do not move them.
        let mut values =
            without(values, &[GOAL.name, key::VIEW.name, key::TRIALS.name, key::SEED.name]);
        values.choose(key::RULE, rule);
        Rule::new(self.entry, &values, &self.cache)
            .expect("a rule that suits one N suits all")
            .threshold
    }

    /// At any sample size, even one too large to simulate.
    pub fn rates(&self, values: &Values) -> Rates {
        let (model, threshold) = ((self.entry.model)(values), self.threshold(values));
        let true_limit = model.true_limit().map(|law| {
            // A calibrated threshold tends to that of the true limit, if that is higher.
            let under_null = self.calibration().and_then(|_| self.null_model(values).true_limit());
            let needed =
                under_null.map_or(0.0, |law| law.critical_value(values.number(key::ALPHA)));
            law.tails(threshold.max(needed)).above
        });
        // In Wilks' theory, the test that keeps α is that of χ².
        let in_theory =
            if matches!(self.source, Source::Exact) { self.chi_squared } else { threshold };
        Rates {
            exact: model.exact_law().map(|law| law.tails(threshold).above),
            true_limit,
            approximation: model.approximate_law().map(|law| law.tails(in_theory).above),
        }
    }
}

impl Rates {
    pub fn best(&self) -> f64 {
        self.exact
            .or(self.true_limit)
            .or(self.approximation)
            .expect("a model has an exact law or an information")
    }
}

pub fn without(values: &Values, names: &[&str]) -> Values {
    let mut values = values.clone();
    for name in names {
        values.remove(name);
    }
    values
}
