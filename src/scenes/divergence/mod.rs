//! Kullback–Leibler divergence as an area, as a curvature, and as half a squared distance.

mod areas;
mod curvature;
mod plane;

use serde::Serialize;
use ts_rs::TS;

use super::{Changes, Experiment, Outcome, SceneEntry, Started, pair, symbols};
use crate::cache::Cache;
use crate::figure::{Figure, Formula, Panel, Pull, Readout, Role, Words};
use crate::format;
use crate::models::{BOTH_FREE, Family, ModelEntry, Tested};
use crate::settings::{Param, Place, Values, key, shared};
use crate::tally::Tally;

pub static ENTRY: SceneEntry = SceneEntry {
    name: "divergence",
    label: "Divergence",
    default_model: "normal-variance",
    symbols: &[
        symbols::DENSITIES,
        symbols::DIVERGENCE,
        ("ε", "The gap between the two values of the parameter"),
        ("I", "The Fisher information in one observation, under H₀"),
        ("d", "The Fisher–Rao distance: the length of the shortest path between the laws"),
    ],
    offers: |model| {
        if is_plane(model) { Some("Normal, μ and σ both free") } else { pair::offers(model) }
    },
    params,
    start,
    digest: None,
};

fn is_plane(model: &ModelEntry) -> bool {
    model.name == BOTH_FREE.name
}

fn params(model: &ModelEntry) -> Vec<Param> {
    if is_plane(model) {
        return plane::params();
    }
    let own = vec![
        shared::view("Seen as", &[("areas", "An area"), ("curvature", "A curvature")])
            .help("Which picture is the large one."),
        model.tested.alternative_param(),
        model.tested.null_param().place(Place::Main),
    ];
    own.into_iter()
        .chain((model.params)().into_iter().map(|param| param.place(Place::Main)))
        .collect()
}

fn start(entry: &'static ModelEntry, values: &Values, _: &Cache) -> Started {
    if is_plane(entry) {
        return Ok(Box::new(plane::Plane::new(values)));
    }
    Ok(Box::new(Line {
        tested: &entry.tested,
        family: pair::family(entry, values),
        theta: [1, 2].map(|index| values.number(entry.tested.keys[index])),
        shows_areas: values.choice(key::VIEW) == "areas",
    }))
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DivergenceResult {
    /// K(f₀ : f₁).
    pub kl01: f64,
    /// K(f₁ : f₀).
    pub kl10: f64,
    /// In one observation, at θ₀. With both parameters free, that about μ.
    pub fisher_information: f64,
    /// The quadratic approximation to K: I(θ₀)ε²/2.
    pub quadratic: f64,
    /// The Fisher–Rao distance d.
    pub distance: f64,
    /// Only with both parameters free.
    pub plane: Option<plane::PlaneResult>,
}

impl DivergenceResult {
    fn readouts(&self) -> Vec<Readout> {
        let readout =
            |value, caption, role| Readout::new(format::significant(value, 3), caption, role);
        vec![
            readout(self.kl01, "divergence K(f₀ : f₁)", Role::Null),
            readout(self.kl10, "divergence K(f₁ : f₀)", Role::Fit),
            readout(self.distance, "information distance d", Role::Ink),
        ]
    }

    /// The four numbers that agree when the laws are close.
    fn table(&self) -> Panel {
        let half_square = self.distance.powi(2) / 2.0;
        let row = |role, name: &str, value: f64| {
            let ratio = if half_square > 0.0 {
                format::significant(value / half_square, 3)
            } else {
                "–".into()
            };
            (role, [name.into(), format::significant(value, 3), ratio])
        };
        let rows = vec![
            (Role::Muted, ["", "value", "÷ d²/2"].map(String::from)),
            row(Role::Null, "K(f₀ : f₁)", self.kl01),
            row(Role::Fit, "K(f₁ : f₀)", self.kl10),
            row(Role::Muted, "Iε²/2", self.quadratic),
            row(Role::Ink, "d²/2", half_square),
        ];
        Panel::table("table", "Equal for close laws", rows)
    }
}

/// Two members of a one-parameter family.
struct Line {
    tested: &'static Tested,
    family: Box<dyn Family>,
    /// Under H₀ and H₁.
    theta: [f64; 2],
    shows_areas: bool,
}

impl Line {
    fn result_at(&self, alternative: f64) -> DivergenceResult {
        let (family, null) = (&self.family, self.theta[0]);
        DivergenceResult {
            kl01: family.divergence(null, alternative),
            kl10: family.divergence(alternative, null),
            fisher_information: family.information(null),
            quadratic: family.information(null) * (alternative - null).powi(2) / 2.0,
            distance: family.distance(null, alternative),
            plane: None,
        }
    }

    fn words(&self, result: &DivergenceResult) -> Words {
        let (symbol, gap) = (self.tested.symbol, self.theta[1] - self.theta[0]);
        let sum = if self.family.density(self.theta[0]).is_discrete { "Σ" } else { "∫" };
        let [kl01, kl10, quadratic] =
            [result.kl01, result.kl10, result.quadratic].map(|value| format::significant(value, 3));
        let (title, formulas) = if self.shows_areas {
            let area = |first, second| format!("{sum} f{first} log ( f{first} / f{second} )");
            let formulas = [(area('₀', '₁'), &kl01), (area('₁', '₀'), &kl10)];
            (
                "How far apart are two laws?",
                formulas.map(|(area, value)| Formula::new(&area, &[]).equals(value)),
            )
        } else {
            let formulas = [
                Formula::new(&format!("ε = {symbol}₁ − {symbol}₀"), &[])
                    .equals(&format::significant(gap, 3)),
                Formula::new("I ε ² / 2 = # ε ² / 2", &[result.fisher_information])
                    .equals(&quadratic),
            ];
            ("How fast does divergence grow?", formulas)
        };
        let is_same = gap == 0.0;
        Words {
            title: title.into(),
            subtitle: pair::subtitle(self.tested, self.theta, &*self.family),
            caveat: if is_same {
                "The two laws are the same, so every divergence is 0."
            } else {
                ""
            }
            .into(),
            description: format!(
                "Two densities, and their divergence against {symbol}₁. It is {kl01} one way round \
                 and {kl10} the other. The parabola from the Fisher information gives {quadratic}."
            ),
            formulas: formulas.into(),
            readouts: result.readouts(),
            ..Words::default()
        }
    }
}

impl Experiment for Line {
    type Tallied = ();

    fn empty_tally(&self) {}

    fn outcome(&self, _: &Tally<()>) -> Outcome {
        Outcome::Divergence(self.result_at(self.theta[1]))
    }

    fn figure(&self, _: &Tally<()>) -> Figure {
        let result = self.result_at(self.theta[1]);
        let mut panels = if self.shows_areas {
            [areas::panels(self, &result), vec![curvature::panel(self)]].concat()
        } else {
            vec![curvature::panel(self), areas::small_panel(self)]
        };
        panels.push(result.table());
        Figure { words: self.words(&result), panels }
    }

    fn dragged(&self, Pull { panel, setting, to, rounded }: Pull) -> Changes {
        let theta = self.family.parameter_at(to.0);
        let is_direct = panel == curvature::ID || theta == to.0;
        vec![(setting, if is_direct { rounded.0 } else { format::rounded(theta, 3) })]
    }
}
