//! The area that a figure is drawn on.

use super::shape::Rect;
use super::theme::Theme;

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub area: Rect,
    /// The size of the type, which sets every other size.
    pub em: f64,
    /// The side of a device pixel.
    pub pixel: f64,
    pub theme: Theme,
}

impl Surface {
    /// On whole device pixels, and at least one wide, so that its edges are sharp.
    pub fn snapped(&self, rect: Rect) -> Rect {
        let snap = |length: f64| (length / self.pixel).round() * self.pixel;
        let (left, top) = (snap(rect.left), snap(rect.top));
        Rect {
            left,
            top,
            right: snap(rect.right).max(left + self.pixel),
            bottom: snap(rect.bottom).max(top + self.pixel),
        }
    }
}
