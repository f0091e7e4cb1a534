//! A whole figure as a standalone SVG: the charts, with the words that a page would put around them.

use plotters::prelude::SVGBackend;

use super::paint::{SUBPIXELS, paint};
use super::shape::{Rect, Shape, Text};
use super::surface::Surface;
use super::theme::Theme;
use super::view::View;
use crate::figure::{Figure, Readout};
use crate::format::escape_markup;

/// plotters-svg divides every type size by this.
const FONT_SCALE: f64 = 1.24;

/// The whole figure on a page of this size.
pub fn page(figure: Figure, width: f64, height: f64, theme: Theme) -> Vec<Shape> {
    let Figure { words, panels } = figure;
    let (palette, page) = (theme.palette(), Rect::sized(0.0, 0.0, width, height));
    let em = (width.max(height) / 60.0).min(width.min(height) / 28.0);
    let body = page.grown(-em);

    let mut shapes = vec![Shape::Box { rect: page, color: palette.paper.into() }];
    let title =
        Text::new(&words.title, (body.left, body.top + 0.8 * em), 1.55 * em, palette.ink).bold();
    let lines = [
        (&words.subtitle, palette.muted),
        (&words.caveat, palette.reject),
        (&words.conclusion, palette.ink),
    ];
    let lines =
        lines.into_iter().filter(|line| !line.0.is_empty()).zip(0..).map(|((text, color), row)| {
            Text::new(
                text,
                (body.left, body.top + (2.5 + 1.35 * f64::from(row)) * em),
                1.05 * em,
                color,
            )
        });
    let heading: Vec<_> = [title].into_iter().chain(lines).collect();
    let top = heading.iter().map(|text| text.at.1).fold(0.0, f64::max) + 1.2 * em;
    shapes.extend(heading.into_iter().map(|text| Shape::Text(text.within(body.left, body.right))));
    let area = Rect { top, bottom: body.bottom - 3.7 * em, ..body };
    let surface = Surface { area, em, pixel: 1.0, theme };
    shapes.extend(View::default().show(panels, &surface, 1.0).shapes);
    let column = body.width() / words.readouts.len() as f64;
    for (index, readout) in words.readouts.iter().enumerate() {
        let cell = Rect::sized(
            body.left + index as f64 * column,
            body.bottom - 3.1 * em,
            column - em / 2.0,
            3.1 * em,
        );
        shapes.extend(readout_texts(readout, cell, &surface).map(Shape::Text));
    }
    shapes
}

pub fn svg(figure: Figure, width: f64, height: f64, theme: Theme) -> String {
    let (words, shapes) = (figure.words.clone(), page(figure, width, height, theme));
    let size = ((width * SUBPIXELS) as u32, (height * SUBPIXELS) as u32);
    let mut drawing = String::new();
    paint(SVGBackend::with_string(&mut drawing, size), &shapes, FONT_SCALE)
        .expect("writing to a string cannot fail");
    let (_, content) = drawing.split_once('>').expect("an opening tag");
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {} {}" role="img" stroke-linejoin="round"><title>{}</title><desc>{}</desc>{content}"#,
        size.0,
        size.1,
        escape_markup(&words.title),
        escape_markup(&words.description),
    )
}

fn readout_texts(readout: &Readout, cell: Rect, surface: &Surface) -> impl Iterator<Item = Text> {
    let (em, palette) = (surface.em, surface.theme.palette());
    let value = Text::new(
        &readout.value,
        (cell.left, cell.top + 0.9 * em),
        1.7 * em,
        palette.stroke(readout.role),
    );
    let value = value.bold().within(
        cell.left,
        cell.right - if readout.margin.is_empty() { 0.0 } else { 0.35 * cell.width() },
    );
    let after = value.bounds().right + 0.4 * em;
    let margin = Text::new(&readout.margin, (after, cell.top + 1.1 * em), em, palette.muted)
        .within(after, cell.right);
    let caption = Text::new(&readout.caption, (cell.left, cell.top + 2.5 * em), em, palette.muted)
        .within(cell.left, cell.right);
    [value, margin, caption].into_iter().filter(|text| !text.text.is_empty())
}
