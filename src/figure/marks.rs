//! The few marks from which every chart is built, in data coordinates.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Point, Role, Span};
use crate::settings::Key;

#[derive(Clone, Debug)]
pub enum Mark {
    Bars {
        role: Role,
        /// What their counts or heights are, for reading off.
        name: String,
        bars: Vec<Bar>,
    },
    /// Breaks wherever a point is NaN.
    Line {
        role: Role,
        stroke: Stroke,
        points: Vec<Point>,
        name: Option<String>,
        /// Whether it has values at its points alone, which the line only joins.
        is_discrete: bool,
    },
    /// A fill between a curve and the x axis.
    Area { role: Role, opacity: f64, points: Vec<Point> },
    /// A fill within an outline.
    Region { role: Role, opacity: f64, outline: Vec<Point> },
    /// The radius is in units of the type size.
    Dots { role: Role, radius: f64, points: Vec<Point> },
    /// A law of counts, drawn this far to the right of its values so that others fit beside it.
    Stems { role: Role, name: String, aside: f64, points: Vec<Point> },
    /// A triangle that points down at something.
    Pointer { role: Role, at: Point },
    /// A heading and rows of any width, which fill a panel that has no axes.
    Table(Vec<(Role, Vec<String>)>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bar {
    pub low: f64,
    pub high: f64,
    pub height: f64,
    /// The number behind the bar, for reading off. NaN if its height is all there is.
    pub count: f64,
    pub holds: Holds,
}

/// The values of x that a bar stands for, which need not be where it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Holds {
    Between(f64, f64),
    /// The whole numbers from one to the other.
    Whole(f64, f64),
    Only(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Bold,
    Plain,
    Thin,
    Dashed,
    /// Thin and dotted, for construction lines.
    Guide,
    /// One of a faint crowd.
    Hair,
    /// Wide and pale, for a curve that was pinned.
    Ghost,
}

/// Text that `draw` places where it collides with nothing.
#[derive(Clone, Debug)]
pub enum Label {
    Along { text: String, role: Role, line: Vec<Point>, near: Point },
    Beside { text: String, role: Role, at: Point },
    Note { text: String, role: Role, near: Point },
}

/// A knob that is dragged to change a setting.
#[derive(Clone, Debug)]
pub struct Handle {
    pub setting: Key<'static, f64>,
    pub role: Role,
    pub at: Point,
    pub drag: Drag,
}

/// The way in which a knob moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Drag {
    Across,
    Up,
    Freely,
}

/// Where a knob has been dragged to.
#[derive(Clone, Copy, Debug)]
pub struct Pull {
    pub panel: &'static str,
    pub setting: Key<'static, f64>,
    pub to: Point,
    /// The same, without the digits that a pointer cannot aim for.
    pub rounded: Point,
}

impl Bar {
    /// The bar whose area is its share of `total`.
    pub fn density(low: f64, high: f64, count: f64, total: f64) -> Self {
        let height = count / (total.max(1.0) * (high - low));
        Self { low, high, count, height, holds: Holds::Between(low, high) }
    }

    /// The same bar, as one of the whole numbers between its edges.
    pub fn of_whole_numbers(self) -> Self {
        let (first, last) = (self.low.ceil() + 0.0, self.high.floor());
        Self {
            holds: if first == last { Holds::Only(first) } else { Holds::Whole(first, last) },
            ..self
        }
    }
}

impl Mark {
    /// The height at `x` of a bar, or of a named curve.
    pub fn height_at(&self, x: f64) -> Option<f64> {
        match self {
            Self::Bars { .. } => self.bar_at(x).map(|bar| bar.height),
            Self::Line { points, name: Some(_), is_discrete: false, .. } => {
                let spans =
                    |pair: &&[Point]| pair[0].0 <= x && x <= pair[1].0 && pair[0].0 < pair[1].0;
                let pair = points.windows(2).rfind(spans)?;
                let fraction = Span::new(pair[0].0, pair[1].0).fraction(x);
                Some(Span::new(pair[0].1, pair[1].1).at(fraction)).filter(|y| y.is_finite())
            }
            _ => {
                let point = self.discrete_points().iter().find(|point| point.0 == x)?;
                Some(point.1).filter(|y| !y.is_nan())
            }
        }
    }

    /// Its points, if it has values there and nowhere between.
    pub fn discrete_points(&self) -> &[Point] {
        match self {
            Self::Line { points, is_discrete: true, .. } | Self::Stems { points, .. } => points,
            _ => &[],
        }
    }

    pub fn bar_at(&self, x: f64) -> Option<&Bar> {
        let Self::Bars { bars, .. } = self else { return None };
        bars.iter().find(|bar| bar.low <= x && x < bar.high)
    }
}

impl Label {
    pub fn text(&self) -> &str {
        let (Self::Along { text, .. } | Self::Beside { text, .. } | Self::Note { text, .. }) = self;
        text
    }
}
