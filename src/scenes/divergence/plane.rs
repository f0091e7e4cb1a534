//! The (μ, σ) half-plane: contours of divergence, Fisher ellipses, and the shortest path.

use std::f64::consts::{SQRT_2, TAU};

use serde::Serialize;
use ts_rs::TS;

use super::DivergenceResult;
use crate::figure::{
    Axis, Drag, Figure, Formula, Mark, Panel, Point, Pull, Role, Slot, Span, Stroke, Words,
};
use crate::format;
use crate::math::half_plane::Normal;
use crate::models::{Density, MEAN, SPREAD};
use crate::scenes::densities::{self, Curve};
use crate::scenes::{Changes, Experiment, Outcome};
use crate::settings::{Key, Param, Place, Track, Value, Values};
use crate::tally::Tally;

const SETTINGS: [[Key<f64>; 2]; 2] =
    [[MEAN.keys[1], SPREAD.keys[1]], [MEAN.keys[2], SPREAD.keys[2]]];
/// The values of K(f₀ : ·) that get a contour. The ellipses stand for the first.
const LEVELS: [f64; 4] = [0.1, 0.25, 0.5, 1.0];
const GEODESIC_PARTS: usize = 48;

pub fn params() -> Vec<Param> {
    vec![
        MEAN.alternative_param()
            .starts_at(Value::Number(3.0))
            .track(Track::Near { of: MEAN.keys[1], unit: SPREAD.keys[1] }),
        SPREAD.alternative_param().starts_at(Value::Number(1.5)),
        MEAN.null_param().place(Place::Main),
        SPREAD.null_param().place(Place::Main),
    ]
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PlaneResult {
    /// The diagonal of the Fisher information at H₀: about μ, and about σ.
    pub information: [f64; 2],
    /// The means along the shortest path from H₀ to H₁, at equal steps of distance.
    pub mu: Vec<f64>,
    /// The spreads along it.
    pub sigma: Vec<f64>,
}

pub struct Plane([Normal; 2]);

fn point(law: Normal) -> Point {
    (law.mu, law.sigma)
}

impl Plane {
    pub fn new(values: &Values) -> Self {
        Self(
            SETTINGS
                .map(|[mu, sigma]| Normal { mu: values.number(mu), sigma: values.number(sigma) }),
        )
    }

    fn geodesic(&self, parts: usize) -> Vec<Point> {
        let [null, alternative] = self.0;
        Span::up_to(1.0)
            .divide(parts)
            .map(|fraction| point(null.towards(alternative, fraction)))
            .collect()
    }

    fn result(&self) -> DivergenceResult {
        let [null, alternative] = self.0;
        let (information, (mu, sigma)) =
            (null.information(), self.geodesic(GEODESIC_PARTS).into_iter().unzip());
        let apart = [alternative.mu - null.mu, alternative.sigma - null.sigma];
        DivergenceResult {
            kl01: null.divergence(alternative),
            kl10: alternative.divergence(null),
            fisher_information: information[0],
            quadratic: (information[0] * apart[0].powi(2) + information[1] * apart[1].powi(2))
                / 2.0,
            distance: null.distance(alternative),
            plane: Some(PlaneResult { information, mu, sigma }),
        }
    }

    fn map(&self) -> Panel {
        let ([null, alternative], path) = (self.0, self.geodesic(8 * GEODESIC_PARTS));
        let across =
            self.0.into_iter().flat_map(|law| [law.mu - 1.8 * law.sigma, law.mu + 1.2 * law.sigma]);
        let x = Span::covering(across).padded(0.05).rounded_out(8.0);
        let y = Span::up_to(1.6 * Span::covering(path.iter().map(|point| point.1)).high)
            .rounded_out(8.0);
        let mut panel =
            Panel::new("plane", Slot::Main, Axis::new("mean μ", x), Axis::new("spread σ", y));

        for (law, role) in [(null, Role::Null), (alternative, Role::Fit)] {
            let [wide, tall] =
                law.information().map(|information| (2.0 * LEVELS[0] / information).sqrt());
            let turns = Span::up_to(TAU).divide(48);
            let outline = turns
                .map(|turn| (law.mu + wide * turn.cos(), law.sigma + tall * turn.sin()))
                .collect();
            panel.marks.push(Mark::Region { role, opacity: 0.22, outline });
        }
        let mut contour_labels = vec![];
        for level in LEVELS {
            panel.line(Role::Null, Stroke::Thin, null.contour(level, 160).map(point).collect());
            let prefix = if level == LEVELS[0] { "K = " } else { "" };
            panel.label_line(
                format!("{prefix}{}", format::given(level)),
                (x.fraction(null.mu), 0.9),
            );
            contour_labels.extend(panel.labels.pop());
        }
        panel.line(Role::Muted, Stroke::Guide, self.0.map(point).into());
        let (shortest, straight) = (null.distance(alternative), null.straight_length(alternative));
        let bends = straight > 1.02 * shortest;
        if bends {
            panel
                .label_line(format!("straight: {}", format::significant(straight, 3)), (0.55, 0.0));
        }
        panel.line(Role::Ink, Stroke::Bold, path);
        if bends {
            panel.label_line(format!("shortest: {}", format::significant(shortest, 3)), (0.5, 0.8));
        }
        panel.dots(Role::Ink, 0.27, self.geodesic(6));
        for (index, (name, role)) in [("f₀", Role::Null), ("f₁", Role::Fit)].into_iter().enumerate()
        {
            panel.handle(SETTINGS[index][0], role, point(self.0[index]), Drag::Freely);
            panel.label(name, role, point(self.0[index]));
        }
        let foot = alternative.sigma * (1.0 - (2.0 * LEVELS[0]).sqrt() / SQRT_2);
        panel.label("Fisher ellipse", Role::Fit, (alternative.mu, foot));
        if null.sigma > 0.1 * y.high {
            panel.labels.extend(contour_labels);
        }
        panel
    }

    fn laws_on_the_way(&self) -> Panel {
        let laws: Vec<_> =
            self.geodesic(2).into_iter().map(|(mu, sigma)| Density::normal(mu, sigma)).collect();
        let curves = [("f₀", Role::Null, 0), ("f₁", Role::Fit, 2), ("halfway", Role::Ink, 1)].map(
            |(name, role, index)| Curve {
                name,
                role,
                stroke: Stroke::Plain,
                density: &laws[index],
            },
        );
        densities::panel("densities", &curves, &[]).caption("Along the path")
    }
}

impl Experiment for Plane {
    type Tallied = ();

    fn empty_tally(&self) {}

    fn outcome(&self, _: &Tally<()>) -> Outcome {
        Outcome::Divergence(self.result())
    }

    fn figure(&self, _: &Tally<()>) -> Figure {
        let result = self.result();
        let [null, alternative] =
            self.0.map(|law| format!("{}, {}", MEAN.equals(law.mu), SPREAD.equals(law.sigma)));
        let distance = format::significant(result.distance, 3);
        let words = Words {
            title: "What is the shortest way between two normal laws?".into(),
            subtitle: format!("f₀: {null}. f₁: {alternative}. The contours are of K(f₀ : f)."),
            description: format!(
                "The half-plane of means and spreads. The shortest path from f₀ to f₁ has length \
                 {distance}, and arches through wider laws, whose means are harder to tell apart."
            ),
            formulas: vec![Formula::new("ds ² = ( dμ ² + 2 dσ ² ) / σ ²", &[])],
            readouts: result.readouts(),
            ..Words::default()
        };
        Figure { words, panels: vec![self.map(), self.laws_on_the_way(), result.table()] }
    }

    fn dragged(&self, Pull { setting, rounded: (mu, sigma), .. }: Pull) -> Changes {
        let [mean, spread] = SETTINGS[usize::from(setting == SETTINGS[1][0])];
        vec![(mean, mu), (spread, sigma)]
    }
}
