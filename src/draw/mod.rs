//! From a figure to pixels or SVG: lay out the panels, make shapes, and paint them with plotters.

mod axes;
mod clip;
mod font;
mod frame;
mod ghost;
mod labels;
mod layout;
mod marks;
mod paint;
mod reading;
mod shape;
mod surface;
mod svg;
mod table;
mod theme;
mod view;

pub use paint::{FONT, SUBPIXELS, paint};
pub use shape::{Rect, Shape, Text};
pub use surface::Surface;
pub use svg::{page, svg};
pub use theme::{Palette, Theme};
pub use view::{Drawn, Knob, Picture, View};
