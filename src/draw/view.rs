//! A figure on a surface: its shapes, its easing axes, and what lies under the pointer.

use serde::Serialize;
use ts_rs::TS;

use super::frame::Frame;
use super::ghost::Ghost;
use super::labels::Labeller;
use super::layout::frames;
use super::shape::Shape;
use super::surface::Surface;
use super::{axes, marks, reading};
use crate::figure::{Drag, Panel, PanelKey, Point, Pull, Slot, Span, Words};
use crate::format;
use crate::settings::Key;

pub struct Picture {
    pub shapes: Vec<Shape>,
    pub knobs: Vec<Knob>,
    /// False while axes are still on their way.
    pub settled: bool,
}

/// What a page needs to know after a paint.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Drawn {
    pub words: Words,
    pub knobs: Vec<Knob>,
    pub settled: bool,
    /// The panels under the main one, for which a narrow page makes room.
    pub stacked: usize,
}

/// Where a handle was drawn.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Knob {
    pub setting: &'static str,
    pub x: f64,
    pub y: f64,
    pub drag: Drag,
}

/// What was last drawn.
#[derive(Default)]
pub struct View {
    shown: Vec<(Panel, Frame)>,
    held: Option<Held>,
    ghosts: Vec<Ghost>,
}

/// A knob that is being dragged. Until it is let go, the axes of its frame hold still.
#[derive(Clone, Copy)]
struct Held {
    setting: Key<'static, f64>,
    panel: PanelKey,
    frame: Frame,
    is_stacked: bool,
}

impl View {
    /// Moves the axes the fraction `ease` of the way to those of `panels`, and draws.
    pub fn show(&mut self, mut panels: Vec<Panel>, surface: &Surface, ease: f64) -> Picture {
        for panel in &mut panels {
            self.ghosts.iter().for_each(|ghost| ghost.add_to(panel));
        }
        let spans: Vec<_> = panels.iter().map(|panel| self.spans(panel, ease)).collect();
        let has_arrived =
            panels.iter().zip(&spans).all(|(panel, &spans)| spans == (panel.x.span, panel.y.span));
        let frames = frames(&panels, &spans, surface.area, surface.em);
        self.shown = panels.into_iter().zip(frames).collect();

        let mut picture =
            Picture { shapes: vec![], knobs: vec![], settled: has_arrived || self.held.is_some() };
        for (panel, frame) in &self.shown {
            self.draw_panel(panel, frame, surface, &mut picture);
        }
        picture
    }

    fn spans(&self, panel: &Panel, ease: f64) -> (Span, Span) {
        match (self.held, self.shown.iter().find(|(was, _)| was.key() == panel.key())) {
            (Some(held), _) if held.panel == panel.key() => (held.frame.x, held.frame.y),
            (Some(held), Some((_, was))) if held.is_stacked && panel.is_stacked() => {
                (held.frame.x, eased(was.y, panel.y.span, ease))
            }
            (_, Some((_, was))) => {
                (eased(was.x, panel.x.span, ease), eased(was.y, panel.y.span, ease))
            }
            (_, None) => (panel.x.span, panel.y.span),
        }
    }

    fn draw_panel(&self, panel: &Panel, frame: &Frame, surface: &Surface, picture: &mut Picture) {
        let Picture { shapes, knobs, .. } = picture;
        axes::axes(panel, frame, surface, shapes);
        let first_mark = shapes.len();
        for mark in &panel.marks {
            marks::mark(mark, frame, surface, shapes);
        }
        for handle in &panel.handles {
            let (x, y) = marks::knob(handle, frame, surface, shapes);
            knobs.push(Knob { setting: handle.setting.name, x, y, drag: handle.drag });
        }
        let insets = self
            .shown
            .iter()
            .filter(|(other, _)| other.slot == Slot::Inset && panel.slot == Slot::Main);
        let covered = insets.map(|(_, inset)| inset.cell.grown(0.2 * surface.em)).collect();
        let mut labeller = Labeller::new(frame, surface, &shapes[first_mark..], covered);
        for label in &panel.labels {
            labeller.place(label, shapes);
        }
    }

    /// Keeps the curves of these panels on show, in place of any pinned before.
    pub fn pin(&mut self, panels: &[Panel]) {
        self.ghosts = panels.iter().map(Ghost::of).collect();
    }

    /// Starts a drag of the knob with this index in the last picture.
    pub fn grab(&mut self, knob: usize) {
        self.held = self
            .shown
            .iter()
            .flat_map(|(panel, frame)| {
                let is_stacked = panel.is_stacked();
                panel.handles.iter().map(move |handle| Held {
                    setting: handle.setting,
                    panel: panel.key(),
                    frame: *frame,
                    is_stacked,
                })
            })
            .nth(knob);
    }

    /// The drag that is under way, with the pointer at this pixel.
    pub fn pull(&self, pixel: Point) -> Option<Pull> {
        let Held { setting, panel, frame, .. } = self.held?;
        let to = frame.to_data(pixel);
        let aim =
            |value, span: Span| format::to_multiple(value, format::magnitude(span.width() / 70.0));
        Some(Pull {
            panel: panel.id,
            setting,
            to,
            rounded: (aim(to.0, frame.x), aim(to.1, frame.y)),
        })
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    /// The values of the bars and curves under a point, a line each.
    pub fn read(&self, at: Point) -> Vec<String> {
        let is_under = |(_, frame): &&(Panel, Frame)| frame.plot.grown(reading::REACH).contains(at);
        let under = self.shown.iter().rfind(is_under);
        under.map_or(vec![], |(panel, frame)| reading::read(panel, frame, at))
    }

    /// Where a point of the panel with this id was last drawn.
    pub fn locate(&self, id: &str, point: Point) -> Option<Point> {
        self.shown.iter().find(|(panel, _)| panel.id == id).map(|(_, frame)| frame.to_pixels(point))
    }
}

/// A jump to somewhere else altogether is clearer than a long slide.
fn eased(from: Span, to: Span, ease: f64) -> Span {
    let remaining =
        ((from.low - to.low).abs() + (from.high - to.high).abs()) / from.width().min(to.width());
    if ease >= 1.0 || !(0.004..4.0).contains(&remaining) {
        return to;
    }
    Span::new(Span::new(from.low, to.low).at(ease), Span::new(from.high, to.high).at(ease))
}
