//! plotters-canvas at subpixel precision.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::{JsCast, JsError};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::draw::{self, SUBPIXELS, Shape};

pub fn paint(canvas: &HtmlCanvasElement, density: f64, shapes: &[Shape]) -> Result<(), JsError> {
    let no_canvas = || JsError::new("This browser cannot draw on a canvas.");
    let backend = CanvasBackend::with_canvas_object(canvas.clone()).ok_or_else(no_canvas)?;
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d").ok().flatten().ok_or_else(no_canvas)?.unchecked_into();
    let scale = density / SUBPIXELS;
    let size = [canvas.width(), canvas.height()].map(|side| (f64::from(side) / scale).ceil());
    context.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0).map_err(|_| no_canvas())?;
    context.clear_rect(0.0, 0.0, size[0], size[1]);
    context.set_line_join("round");
    draw::paint(backend, shapes, 1.0).map_err(|_| no_canvas())
}
