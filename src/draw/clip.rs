//! Cutting a line down to what shows. Plotters would clamp stray points and so bend the line.

use super::shape::{Rect, distance};
use crate::figure::Point;

/// The pieces of a line that lie within `rect`. A NaN breaks the line.
pub fn visible_pieces(points: impl IntoIterator<Item = Point>, rect: Rect) -> Vec<Vec<Point>> {
    let mut pieces: Vec<Vec<Point>> = vec![];
    let mut from = (f64::NAN, f64::NAN);
    for to in points {
        if let Some((start, end)) = clip_segment(from, to, rect) {
            match pieces.last_mut() {
                Some(piece) if piece.last() == Some(&start) => extend(piece, end),
                _ => pieces.push(vec![start, end]),
            }
        }
        from = to;
    }
    pieces
}

/// Adds a point, in place of the last one if that merely lay on a level stretch.
fn extend(piece: &mut Vec<Point>, point: Point) {
    let [before, last] = [piece[piece.len() - 2], piece[piece.len() - 1]];
    let is_level = (before.1 - last.1).abs() < 0.02 && (before.1 - point.1).abs() < 0.02;
    if is_level && before.0 <= last.0 && last.0 <= point.0 {
        piece.pop();
    }
    piece.push(point);
}

/// Liang and Barsky's method.
fn clip_segment(from: Point, to: Point, rect: Rect) -> Option<(Point, Point)> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    if !(dx + dy).is_finite() {
        return None;
    }
    let (mut enter, mut leave) = (0.0f64, 1.0f64);
    for (toward, room) in [
        (-dx, from.0 - rect.left),
        (dx, rect.right - from.0),
        (-dy, from.1 - rect.top),
        (dy, rect.bottom - from.1),
    ] {
        if toward < 0.0 {
            enter = enter.max(room / toward);
        } else if toward > 0.0 {
            leave = leave.min(room / toward);
        } else if room < 0.0 {
            return None;
        }
    }
    let at = |t: f64| if t == 1.0 { to } else { (from.0 + t * dx, from.1 + t * dy) };
    (enter <= leave).then(|| (at(enter), at(leave)))
}

/// An outline with whatever lies outside `rect` pressed onto its sides.
pub fn clipped_outline(points: impl IntoIterator<Item = Point>, rect: Rect) -> Vec<Point> {
    let (mut outline, mut from) = (vec![], (f64::NAN, f64::NAN));
    for to in points {
        outline.extend(clip_segment(from, to, rect).into_iter().flat_map(<[Point; 2]>::from));
        outline.push(rect.nearest(to));
        from = to;
    }
    outline.dedup();
    outline
}

/// Points along a line, no further apart than `spacing`.
pub fn walk_along(line: &[Point], spacing: f64) -> impl Iterator<Item = Point> {
    line.windows(2).flat_map(move |pair| {
        let (from, to) = (pair[0], pair[1]);
        let steps = (distance(from, to) / spacing).ceil().max(1.0);
        (1..=steps as u32).map(move |step| {
            let t = f64::from(step) / steps;
            (from.0 + t * (to.0 - from.0), from.1 + t * (to.1 - from.1))
        })
    })
}

/// Drops each point that is closer than `spacing` to the last one kept.
pub fn thinned(points: impl IntoIterator<Item = Point>, spacing: f64) -> Vec<Point> {
    let mut points: Vec<_> = points.into_iter().collect();
    points.dedup_by(|point, kept| distance(*point, *kept) < spacing);
    points
}
