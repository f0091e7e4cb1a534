//! The sum of a few steps, by convolving one step at a time.
//!
//! The law of n steps is smooth but for a kink at every 2d, so it is tabulated in n pieces, counted
//! from the top. Each is a Chebyshev series for the log odds, which keeps the digits of both tails.

use std::cell::OnceCell;
use std::f64::consts::PI;

use super::step::{Step, split};
use crate::math::solve::gauss_legendre;

pub const MOST_STEPS: usize = 56;
/// Up to so many steps, a rule has so many nodes and points. Few steps have sharp kinks, and many
/// have steep ends.
const RULES: [(usize, [usize; 2]); 4] =
    [(2, [40, 28]), (4, [20, 22]), (24, [16, 22]), (MOST_STEPS, [15, 32])];

/// Its parts are worked out when first asked for.
pub struct Convolution {
    step: Step,
    /// For each number of steps, the coefficients of each piece.
    series: Vec<Vec<OnceCell<Vec<f64>>>>,
    rules: [OnceCell<Vec<Node>>; RULES.len()],
}

/// A point of a piece: its rooms within the piece, and its place between −1 and 1.
#[derive(Clone, Copy)]
struct Place {
    rooms: [f64; 2],
    x: f64,
}

/// A Chebyshev node of a piece, with the quadrature that gives the tails there.
struct Node {
    place: Place,
    /// Each Chebyshev polynomial's value.
    polynomials: Vec<f64>,
    /// Where the other steps' sum may lie, with weights: in the same piece, and in the one above.
    sources: [Vec<(Place, f64)>; 2],
}

impl Place {
    fn new(rooms: [f64; 2]) -> Self {
        Self { rooms, x: 4.0 / PI * rooms[0].sqrt().atan2(rooms[1].sqrt()) - 1.0 }
    }

    /// What the series of a piece leaves out: near an end, a tail falls as the room to the n/2.
    fn singular_part(&self, n: usize, piece: usize) -> f64 {
        let ln_room = |is_end: bool, room: f64| if is_end { room.ln() } else { 0.0 };
        n as f64 / 2.0
            * (ln_room(piece == 0, self.rooms[0]) - ln_room(piece + 1 == n, self.rooms[1]))
    }
}

impl Convolution {
    pub fn new(step: Step) -> Self {
        let series = (0..=MOST_STEPS).map(|n| vec![OnceCell::new(); n]).collect();
        Self { step, series, rules: Default::default() }
    }

    /// ln P(S ≥ s)/P(S < s), for the sum S of `n` steps and the s that has these rooms.
    pub fn log_odds(&self, n: usize, [top, bottom]: [f64; 2]) -> f64 {
        let width = 2.0 * self.step.bound;
        let piece = ((top / width) as usize).min(n - 1);
        let rooms = [top - piece as f64 * width, bottom - (n - 1 - piece) as f64 * width];
        self.in_piece(n, piece, &[(Place::new(rooms.map(|room| room.max(0.0))), 1.0)])[0]
    }

    /// At several places at once, which lets their recurrences run side by side.
    fn in_piece(&self, n: usize, piece: usize, at: &[(Place, f64)]) -> Vec<f64> {
        if n == 1 {
            return at.iter().map(|(place, _)| self.step.log_odds(place.rooms)).collect();
        }
        // Clenshaw's recurrence.
        let series = self.series[n][piece].get_or_init(|| self.tabulate(n, piece));
        let mut states: Vec<_> = at.iter().map(|(place, _)| [place.x, 0.0, 0.0]).collect();
        for coefficient in series[1..].iter().rev() {
            for [x, last, before] in &mut states {
                (*last, *before) = (coefficient + 2.0 * *x * *last - *before, *last);
            }
        }
        let value = |([x, last, before], (place, _)): ([f64; 3], &(Place, f64))| {
            series[0] + x * last - before + place.singular_part(n, piece)
        };
        states.into_iter().zip(at).map(value).collect()
    }

    fn tabulate(&self, n: usize, piece: usize) -> Vec<f64> {
        let index = RULES.partition_point(|rule| rule.0 < n);
        let nodes = self.rules[index].get_or_init(|| rule(self.step, RULES[index].1));
        let mut series = vec![0.0; nodes.len()];
        for node in nodes {
            let value = self.convolved(n, piece, node) - node.place.singular_part(n, piece);
            for (coefficient, polynomial) in series.iter_mut().zip(&node.polynomials) {
                *coefficient += 2.0 * value * polynomial / nodes.len() as f64;
            }
        }
        series[0] /= 2.0;
        series
    }

    /// The log odds of `n` steps at a node, from those of one step fewer.
    fn convolved(&self, n: usize, piece: usize, node: &Node) -> f64 {
        let [same, above] = &node.sources;
        let mut log_odds = match piece + 1 < n {
            true => self.in_piece(n - 1, piece, same),
            false => vec![f64::INFINITY; same.len()],
        };
        log_odds.extend(match piece > 0 {
            true => self.in_piece(n - 1, piece - 1, above),
            false => vec![f64::NEG_INFINITY; above.len()],
        });
        // The upper tail may underflow, so it is summed in units of its largest term.
        let ln_unit = log_odds.iter().copied().fold(f64::NEG_INFINITY, f64::max).min(0.0);
        let (unit, mut upper, mut lower) = (ln_unit.exp(), 0.0, 0.0);
        for (log_odds, (_, weight)) in log_odds.into_iter().zip(same.iter().chain(above)) {
            let against = (ln_unit - log_odds).min(600.0).exp();
            let share = weight / (unit + against);
            (upper, lower) = (upper + share, lower + share * against);
        }
        ln_unit + (upper / lower).ln()
    }
}

fn rule(step: Step, sizes: [usize; 2]) -> Vec<Node> {
    // A wide step has detail of width 1 at each end.
    let [size, points] = sizes.map(|size| (size as f64 * (1.0 + step.bound / 6.0).sqrt()) as usize);
    let points = gauss_legendre(points);
    let node = |index: usize| {
        let angle = PI * (index as f64 + 0.5) / size as f64;
        let rooms = split(2.0 * step.bound, PI / 2.0 * (1.0 + angle.cos()));
        let polynomials = (0..size).map(|degree| (degree as f64 * angle).cos()).collect();
        let sources = [0, 1].map(|side| sources(step, rooms, side, &points));
        Node { place: Place::new(rooms), polynomials, sources }
    };
    (0..size).map(node).collect()
}

/// The new step takes part of a node's room on one side, and leaves the rest to the other steps.
///
/// The step's density has a pole where it takes none, and another just past where it takes all, if
/// the other room is small. What is left runs as sinh², to smooth that one too.
fn sources(step: Step, rooms: [f64; 2], side: usize, points: &[(f64, f64)]) -> Vec<(Place, f64)> {
    let ordered = |own: f64, other: f64| if side == 0 { [own, other] } else { [other, own] };
    let other = rooms[1 - side];
    let reach = (rooms[side] / other).sqrt().asinh();
    let source = |&(x, weight): &(f64, f64)| {
        let (sin, cos) = (PI / 4.0 * (1.0 + x)).sin_cos();
        let left = other * (reach * sin).sinh().powi(2);
        let taken = other * (reach * cos * cos / (1.0 + sin)).sinh() * (reach * (1.0 + sin)).sinh();
        let stretch = PI / 4.0 * reach * cos * 2.0 * (left * (other + left)).sqrt();
        let density = step.density(ordered(taken, other + left));
        (Place::new(ordered(left, other + taken)), weight * stretch * density)
    };
    points.iter().map(source).collect()
}
