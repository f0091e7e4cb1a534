//! What gets painted, in CSS pixels from the top left.

use plotters::style::RGBAColor;

use super::font::{bold_width, text_width};
use crate::figure::Point;

#[derive(Clone, Debug)]
pub enum Shape {
    Box {
        rect: Rect,
        color: RGBAColor,
    },
    /// `dash` is the length of a dash and of a gap.
    Path {
        points: Vec<Point>,
        color: RGBAColor,
        width: f64,
        dash: Option<(f64, f64)>,
    },
    Polygon {
        points: Vec<Point>,
        color: RGBAColor,
    },
    Disc {
        centre: Point,
        radius: f64,
        color: RGBAColor,
    },
    Text(Text),
}

impl Shape {
    pub fn line(points: Vec<Point>, color: impl Into<RGBAColor>, width: f64) -> Self {
        Self::Path { points, color: color.into(), width, dash: None }
    }
}

/// One line of text.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    /// The point halfway up the text, at the fraction `align` of its width: 0, ½ or 1.
    pub at: Point,
    pub align: f64,
    pub size: f64,
    pub bold: bool,
    pub color: RGBAColor,
}

pub const LINE_HEIGHT: f64 = 1.22;

impl Text {
    pub fn new(text: &str, at: Point, size: f64, color: impl Into<RGBAColor>) -> Self {
        Self { text: text.into(), at, align: 0.0, size, bold: false, color: color.into() }
    }

    pub fn align(self, align: f64) -> Self {
        Self { align, ..self }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Shrunk and shifted as little as it takes to stay between these two x.
    pub fn within(mut self, left: f64, right: f64) -> Self {
        self.size *= ((right - left) / self.bounds().width()).clamp(0.3, 1.0);
        let bounds = self.bounds();
        self.at.0 += (left - bounds.left).max(0.0) - (bounds.right - right).max(0.0);
        self
    }

    pub fn bounds(&self) -> Rect {
        let width = (if self.bold { bold_width } else { text_width })(&self.text, self.size);
        Rect::sized(self.at.0 - self.align * width, self.at.1 - self.size / 2.0, width, self.size)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn sized(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn around((x, y): Point, radius: f64) -> Self {
        Self::sized(x - radius, y - radius, 2.0 * radius, 2.0 * radius)
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Point {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn grown(&self, by: f64) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// The point of the rectangle that is nearest to this one.
    pub fn nearest(&self, (x, y): Point) -> Point {
        (x.max(self.left).min(self.right), y.max(self.top).min(self.bottom))
    }

    /// Left and right parts, the first taking this share, with a gap between.
    pub fn split_across(&self, share: f64, gap: f64) -> (Self, Self) {
        let cut = self.left + share * self.width();
        (Self { right: cut - gap / 2.0, ..*self }, Self { left: cut + gap / 2.0, ..*self })
    }

    /// Upper and lower parts, likewise.
    pub fn split_down(&self, share: f64, gap: f64) -> (Self, Self) {
        let cut = self.top + share * self.height();
        (Self { bottom: cut - gap / 2.0, ..*self }, Self { top: cut + gap / 2.0, ..*self })
    }
}

pub fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}
