//! Placing each label by its mark, where it covers the least.

use plotters::style::Color;

use super::clip::{thinned, walk_along};
use super::frame::Frame;
use super::marks::pieces;
use super::shape::{LINE_HEIGHT, Rect, Shape, Text, distance};
use super::surface::Surface;
use crate::figure::{Label, Point, Role};

/// Around an anchor, in order of preference.
const DIRECTIONS: [Point; 8] = [
    (1.0, 0.0),
    (1.0, -1.0),
    (0.0, -1.0),
    (-1.0, -1.0),
    (-1.0, 0.0),
    (1.0, 1.0),
    (0.0, 1.0),
    (-1.0, 1.0),
];
/// Distances from the anchor, in ems. Beyond the second, a label gets a leader line.
const GAPS: [f64; 5] = [0.55, 0.95, 1.7, 2.8, 4.2];

/// What a label must gain to be set in two lines.
const WRAP_COST: f64 = 2.5;

/// The cost of covering each small square of one panel, and the places that are ruled out.
pub struct Labeller<'a> {
    frame: &'a Frame,
    surface: &'a Surface,
    square: f64,
    columns: usize,
    costs: Vec<f32>,
    taken: Vec<Rect>,
}

struct Candidate {
    rect: Rect,
    anchor: Point,
    has_leader: bool,
    cost: f64,
}

impl<'a> Labeller<'a> {
    pub fn new(frame: &'a Frame, surface: &'a Surface, drawn: &[Shape], taken: Vec<Rect>) -> Self {
        let square = surface.em / 3.0;
        let [columns, rows] = [frame.cell.width(), frame.cell.height()]
            .map(|side| (side / square).max(0.0) as usize + 1);
        let mut labeller =
            Self { frame, surface, square, columns, costs: vec![0.0; columns * rows], taken };
        for shape in drawn {
            labeller.avoid(shape);
        }
        labeller
    }

    fn avoid(&mut self, shape: &Shape) {
        match shape {
            Shape::Box { rect, .. } => self.charge(*rect, 0.12),
            Shape::Disc { centre, radius, .. } => self.charge(Rect::around(*centre, *radius), 4.0),
            Shape::Polygon { points, color } if color.3 == 1.0 => {
                points
                    .iter()
                    .for_each(|&corner| self.charge(Rect::around(corner, self.square / 2.0), 4.0));
            }
            Shape::Path { points, color, .. } => {
                let cost = if color.3 == 1.0 { 2.0 } else { 0.04 };
                walk_along(points, self.square)
                    .chain([points[0]])
                    .for_each(|point| self.charge(Rect::around(point, 0.0), cost));
            }
            Shape::Polygon { .. } | Shape::Text(_) => {}
        }
    }

    /// The runs of squares under `rect`, one for each row.
    fn squares(&self, rect: Rect) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> + use<> {
        let (cell, square, columns) = (self.frame.cell, self.square, self.columns);
        let rows = self.costs.len() / columns;
        let column = move |x: f64| (((x - cell.left) / square) as usize).min(columns - 1);
        let row = |y: f64| (((y - cell.top) / square) as usize).min(rows - 1);
        (row(rect.top)..=row(rect.bottom))
            .map(move |row| row * columns + column(rect.left)..=row * columns + column(rect.right))
    }

    fn charge(&mut self, rect: Rect, cost: f32) {
        for index in self.squares(rect).flatten() {
            self.costs[index] = self.costs[index].max(cost);
        }
    }

    fn covered(&self, rect: Rect) -> f64 {
        self.squares(rect).flatten().map(|index| self.costs[index]).sum::<f32>().into()
    }

    /// What its leader runs over, once that is clear of the mark that it starts from.
    fn crossed(&self, candidate: &Candidate) -> f64 {
        let Candidate { anchor, rect, has_leader: true, .. } = *candidate else { return 0.0 };
        let cost = |point: Point| match point {
            _ if self.taken.iter().any(|taken| taken.contains(point)) => 4.0,
            _ if distance(point, anchor) < 0.7 * self.surface.em => 0.0,
            _ => self.covered(Rect::around(point, 0.0)) / 2.0,
        };
        walk_along(&[anchor, rect.nearest(anchor)], self.square).map(cost).sum()
    }

    /// Draws the label, unless every place for it is off the panel or under other text.
    pub fn place(&mut self, label: &Label, shapes: &mut Vec<Shape>) {
        let (em, palette) = (self.surface.em, self.surface.theme.palette());
        let (Label::Along { role, .. } | Label::Beside { role, .. } | Label::Note { role, .. }) =
            *label;
        let attempt = |text: &str| {
            let line = |line| Text {
                bold: role != Role::Muted,
                ..Text::new(line, (0.0, 0.0), em, palette.stroke(role))
            };
            let lines: Vec<_> = text.lines().map(line).collect();
            let width = lines.iter().map(|line| line.bounds().width()).fold(0.0, f64::max);
            Some((self.best(label, (width, lines.len() as f64 * LINE_HEIGHT * em))?, lines))
        };
        let mut placed = attempt(label.text());
        let to_beat = placed.as_ref().map_or(f64::INFINITY, |(best, _)| best.cost - WRAP_COST);
        if to_beat > WRAP_COST
            && let Some(narrow) = wrapped(label.text()).and_then(|text| attempt(&text))
            && narrow.0.cost < to_beat
        {
            placed = Some(narrow);
        }
        let Some((Candidate { rect, anchor, has_leader, .. }, lines)) = placed else { return };
        if self.covered(rect) > 0.0 {
            shapes.push(Shape::Box { rect, color: palette.paper.mix(0.8) });
        }
        if has_leader {
            let leader = Shape::line(
                vec![anchor, rect.grown(0.15 * em).nearest(anchor)],
                palette.stroke(role),
                0.07 * em,
            );
            self.avoid(&leader);
            shapes.push(leader);
        }
        let align = match label {
            Label::Note { .. } if (rect.centre().0 - anchor.0).abs() < 1.0 => 0.5,
            _ => f64::from(rect.right <= anchor.0),
        };
        for (row, line) in lines.into_iter().enumerate() {
            let at = (
                rect.left + align * rect.width(),
                rect.top + (row as f64 + 0.5) * LINE_HEIGHT * em,
            );
            shapes.push(Shape::Text(Text { at, align, ..line }));
        }
        self.taken.push(Rect {
            left: rect.left - 0.9 * em,
            right: rect.right + 0.9 * em,
            ..rect.grown(0.1 * em)
        });
    }

    fn candidates(&self, label: &Label, size: Point) -> Vec<Candidate> {
        let (frame, em) = (self.frame, self.surface.em);
        let pixels = |point| frame.plot.nearest(frame.to_pixels(point));
        let (anchors, near) = match label {
            Label::Along { line, near, .. } => {
                let pieces = pieces(line, frame);
                (
                    thinned(pieces.iter().flat_map(|piece| walk_along(piece, em / 2.0)), em),
                    pixels(*near),
                )
            }
            Label::Beside { at, .. } => (vec![pixels(*at)], pixels(*at)),
            Label::Note { near, .. } => {
                let (x, y) = pixels(*near);
                ((-8..=8).map(|step| (x, y + f64::from(step) * em)).collect(), (x, y))
            }
        };
        let mut candidates = vec![];
        for anchor in anchors {
            let detour = 0.45 * distance(anchor, near) / em;
            let on_the_spot = matches!(label, Label::Note { .. }).then_some((0.0, 0.0));
            for (rank, (dx, dy)) in on_the_spot.into_iter().chain(DIRECTIONS).enumerate() {
                for gap in GAPS {
                    let reach = gap * em * if dx * dy == 0.0 { 1.0 } else { 0.7 };
                    let centre = (
                        anchor.0 + dx * (reach + size.0 / 2.0),
                        anchor.1 + dy * (reach + size.1 / 2.0),
                    );
                    let rect = Rect::sized(
                        centre.0 - size.0 / 2.0,
                        centre.1 - size.1 / 2.0,
                        size.0,
                        size.1,
                    );
                    let has_leader = gap > GAPS[1] && !matches!(label, Label::Note { .. });
                    candidates.push(Candidate {
                        rect,
                        anchor,
                        has_leader,
                        cost: detour + 1.5 * gap + 0.08 * rank as f64,
                    });
                }
            }
        }
        candidates
    }

    fn best(&self, label: &Label, size: Point) -> Option<Candidate> {
        let Frame { plot, cell, .. } = *self.frame;
        let room = Rect { right: cell.right, top: plot.top - 0.3 * self.surface.em, ..plot };
        let mut best: Option<Candidate> = None;
        for mut candidate in self.candidates(label, size) {
            let (rect, least) =
                (candidate.rect, best.as_ref().map_or(f64::INFINITY, |best| best.cost));
            let fits =
                room.contains((rect.left, rect.top)) && room.contains((rect.right, rect.bottom));
            if candidate.cost < least
                && fits
                && !self.taken.iter().any(|taken| taken.overlaps(&rect))
            {
                candidate.cost += self.covered(rect) + self.crossed(&candidate);
                if candidate.cost < least {
                    best = Some(candidate);
                }
            }
        }
        best
    }
}

/// One line as two, broken between words as near to its middle as can be.
fn wrapped(text: &str) -> Option<String> {
    let splits_formula = |at: usize| {
        let is_sign = |c: char| "=≤≥≈:".contains(c);
        text[..at].ends_with("log")
            || text[..at].ends_with(is_sign)
            || text[at + 1..].starts_with(is_sign)
    };
    let spaces = text.bytes().enumerate().filter(|&(at, byte)| byte == b' ' && !splits_formula(at));
    let (at, _) = spaces.min_by_key(|(at, _)| at.abs_diff(text.len() / 2))?;
    let is_balanced =
        (text.len() / 4..=3 * text.len() / 4).contains(&at) && !text.contains(['\n', '(']);
    is_balanced.then(|| format!("{}\n{}", &text[..at], &text[at + 1..]))
}
