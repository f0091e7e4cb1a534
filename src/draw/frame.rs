//! Between a panel's data coordinates and pixels.

use super::shape::Rect;
use crate::figure::{Point, Span};

/// A panel's place, and the part of its axes that is on show.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The panel with its heading and axes.
    pub cell: Rect,
    pub plot: Rect,
    pub x: Span,
    pub y: Span,
    /// False when the panel underneath carries the x axis for both.
    pub labels_x: bool,
}

impl Frame {
    pub fn to_pixels(self, (x, y): Point) -> Point {
        let Rect { left, bottom, .. } = self.plot;
        // Far-off points stay finite, so that a line to one can still be clipped.
        let tame = |fraction: f64| fraction.clamp(-1e6, 1e6);
        (
            left + tame(self.x.fraction(x)) * self.plot.width(),
            bottom - tame(self.y.fraction(y)) * self.plot.height(),
        )
    }

    /// The point of the plot that is nearest to this pixel.
    pub fn to_data(self, pixel: Point) -> Point {
        let (Rect { left, top, right, bottom }, (x, y)) = (self.plot, self.plot.nearest(pixel));
        (
            self.x.at(Span::new(left, right).fraction(x)),
            self.y.at(Span::new(bottom, top).fraction(y)),
        )
    }
}
