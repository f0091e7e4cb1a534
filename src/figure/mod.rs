//! A chart as data. Scenes build one; `draw` turns it into pixels, SVG and hover text.

mod csv;
mod formula;
mod marks;
mod readout;
mod span;

use crate::settings::Key;
use serde::Serialize;
use ts_rs::TS;

pub use formula::Formula;
pub use marks::{Bar, Drag, Handle, Holds, Label, Mark, Pull, Stroke};
pub use readout::{Readout, Z95, wilson_interval};
pub use span::{Point, Span, round_step, round_up};

#[derive(Clone, Debug)]
pub struct Figure {
    pub words: Words,
    pub panels: Vec<Panel>,
}

/// The part of a figure that a page shows as real text.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Words {
    /// The question that the scene answers.
    pub title: String,
    /// What is assumed.
    pub subtitle: String,
    /// A warning about the model or the run, or nothing.
    pub caveat: String,
    /// The answer in a sentence, where the numbers could be misread.
    pub conclusion: String,
    pub readouts: Vec<Readout>,
    /// A line each.
    pub formulas: Vec<Formula>,
    /// The charts described for someone who cannot see them.
    pub description: String,
}

/// What a colour means. It means the same in every scene.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// H₀ and its asymptotic theory.
    Null,
    /// H₁, or the fit.
    Fit,
    Reject,
    /// Simulated data.
    Data,
    /// Exact results and plain text.
    Ink,
    Muted,
}

/// Where a panel goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Main,
    /// Left of the main panel: the other piece of a broken axis.
    Before,
    /// Stacked under the main panel, on the same x axis.
    Under,
    /// Over the main panel's upper right corner.
    Inset,
    /// In the side column, or below on a narrow screen.
    Aside,
    /// This cell, counted from 0, of a grid of equal panels. They may share an id. The grid takes
    /// the main panel's place, or the lower half of it if there is one.
    Grid(usize),
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub name: String,
    pub span: Span,
    pub ticks: Ticks,
    /// What an x axis leaves out, written under its far end.
    pub remark: String,
    /// For [`Ticks::Categories`], the name of each whole number from 0.
    pub categories: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ticks {
    Any,
    Whole,
    /// The axis runs over common logarithms, and is labelled with the numbers themselves.
    Log,
    /// Made by [`Axis::categorical`].
    Categories,
    None,
}

impl Axis {
    pub fn new(name: impl Into<String>, span: Span) -> Self {
        Self {
            name: name.into(),
            span,
            ticks: Ticks::Any,
            remark: String::new(),
            categories: vec![],
        }
    }

    /// An axis with the first category at 0, the next at 1, and half a unit of room at each end.
    pub fn categorical(name: impl Into<String>, categories: Vec<String>) -> Self {
        let span = Span::new(-0.5, categories.len().max(1) as f64 - 0.5);
        Self { categories, ticks: Ticks::Categories, ..Self::new(name, span) }
    }

    /// The name of the category nearest to this place, if the axis has one there.
    pub fn category_at(&self, place: f64) -> Option<&str> {
        let index = (place + 0.5).floor();
        self.categories.get(index as usize).filter(|_| index >= 0.0).map(String::as_str)
    }

    pub fn ticks(self, ticks: Ticks) -> Self {
        Self { ticks, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Panel {
    /// Axes ease from one figure to the next while this stays the same.
    pub id: &'static str,
    pub slot: Slot,
    /// A heading, shown in place of the y axis's name.
    pub caption: Option<String>,
    pub x: Axis,
    pub y: Axis,
    /// From back to front.
    pub marks: Vec<Mark>,
    /// In order of who gets the best place.
    pub labels: Vec<Label>,
    pub handles: Vec<Handle>,
}

/// Tells a panel from the others, and stays the same from one figure to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanelKey {
    pub id: &'static str,
    pub cell: Option<usize>,
}

impl Panel {
    pub fn new(id: &'static str, slot: Slot, x: Axis, y: Axis) -> Self {
        Self { id, slot, caption: None, x, y, marks: vec![], labels: vec![], handles: vec![] }
    }

    /// A panel with no axes, and a note in place of a chart.
    pub fn blank(slot: Slot, caption: &str, note: &str) -> Self {
        let axis = || Axis::new("", Span::up_to(1.0)).ticks(Ticks::None);
        let mut panel = Self::new("blank", slot, axis(), axis()).caption(caption);
        if !note.is_empty() {
            panel.note(note, (0.0, 0.9));
        }
        panel
    }

    /// A side panel that holds only a table.
    pub fn table(
        id: &'static str,
        caption: &str,
        rows: Vec<(Role, impl Into<Vec<String>>)>,
    ) -> Self {
        let rows = rows.into_iter().map(|(role, cells)| (role, cells.into())).collect();
        Self { id, marks: vec![Mark::Table(rows)], ..Self::blank(Slot::Aside, caption, "") }
    }

    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    pub fn key(&self) -> PanelKey {
        let cell = if let Slot::Grid(cell) = self.slot { Some(cell) } else { None };
        PanelKey { id: self.id, cell }
    }

    /// Whether it is the main panel or shares its x axis.
    pub fn is_stacked(&self) -> bool {
        matches!(self.slot, Slot::Main | Slot::Under)
    }

    /// The point at these fractions of the panel's width and height.
    pub fn at(&self, across: f64, up: f64) -> Point {
        (self.x.span.at(across), self.y.span.at(up))
    }

    pub fn line(&mut self, role: Role, stroke: Stroke, points: Vec<Point>) {
        self.marks.push(Mark::Line { role, stroke, points, name: None, is_discrete: false });
    }

    /// A line whose value is read off on hover, under this name.
    pub fn curve(&mut self, name: &str, role: Role, stroke: Stroke, points: Vec<Point>) {
        self.marks.push(Mark::Line {
            role,
            stroke,
            points,
            name: Some(name.into()),
            is_discrete: false,
        });
    }

    /// The same for values that are known at these points alone. Hover reads the nearest.
    pub fn series(&mut self, name: &str, role: Role, stroke: Stroke, points: Vec<Point>) {
        self.marks.push(Mark::Line {
            role,
            stroke,
            points,
            name: Some(name.into()),
            is_discrete: true,
        });
    }

    pub fn bars(&mut self, name: &str, role: Role, bars: Vec<Bar>) {
        self.marks.push(Mark::Bars { role, name: name.into(), bars });
    }

    /// A line right across the panel at this height.
    pub fn level(&mut self, role: Role, stroke: Stroke, y: f64) {
        self.line(role, stroke, vec![(self.x.span.low, y), (self.x.span.high, y)]);
    }

    /// A line from the bottom of the panel to its top.
    pub fn upright(&mut self, role: Role, stroke: Stroke, x: f64) {
        self.line(role, stroke, vec![(x, self.y.span.low), (x, self.y.span.high)]);
    }

    pub fn dots(&mut self, role: Role, radius: f64, points: Vec<Point>) {
        self.marks.push(Mark::Dots { role, radius, points });
    }

    pub fn handle(&mut self, setting: Key<'static, f64>, role: Role, at: Point, drag: Drag) {
        self.handles.push(Handle { setting, role, at, drag });
    }

    /// Labels the last line drawn, as near as there is room to the point at these fractions.
    pub fn label_line(&mut self, text: impl Into<String>, (across, up): (f64, f64)) {
        if let Some(Mark::Line { role, points, .. }) = self.marks.last() {
            let label = Label::Along {
                text: text.into(),
                role: *role,
                line: points.clone(),
                near: self.at(across, up),
            };
            self.labels.push(label);
        }
    }

    pub fn label(&mut self, text: impl Into<String>, role: Role, at: Point) {
        self.labels.push(Label::Beside { text: text.into(), role, at });
    }

    /// A remark that belongs to no mark, as near as there is room to these fractions.
    pub fn note(&mut self, text: impl Into<String>, (across, up): (f64, f64)) {
        self.label_region(text, Role::Muted, self.at(across, up));
    }

    /// Text that is centred on a point, if there is room.
    pub fn label_region(&mut self, text: impl Into<String>, role: Role, near: Point) {
        self.labels.push(Label::Note { text: text.into(), role, near });
    }
}
