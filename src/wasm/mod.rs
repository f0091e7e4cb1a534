//! Everything that JavaScript calls, and the only code that touches the browser.

mod canvas;
mod panic;
mod sheet;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use web_sys::js_sys::{Array, Uint8Array};

use crate::catalog::Edit;
use crate::draw::{self, Drawn, Picture, Rect, Surface, Theme, View};
use crate::engine;
use crate::figure::Slot;
use crate::math::lanes::LANES;
use crate::models::Language;
use crate::pause::{self, Task};
use crate::scenes::Readiness;
use crate::settings::{Data, Problem};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type { Control, Drawn, Edit, Edited, Excerpt, Problem, Result, TableEdit, TableView } from "./catalog.js";
/** The text of the data, or the number of data that are held elsewhere, or a digest of those. */
export type Data = string | number | Uint8Array;"#;

fn to_js(value: &impl Serialize) -> JsValue {
    let plain = serde_wasm_bindgen::Serializer::new()
        .serialize_missing_as_null(true)
        .serialize_maps_as_objects(true);
    value.serialize(&plain).unwrap_throw()
}

fn read_edits(pairs: &[Array]) -> Vec<Edit> {
    let edit = |pair: &Array| (pair.get(0).as_string().unwrap_throw(), pair.get(1).as_string());
    pairs.iter().map(edit).collect()
}

fn read_data(data: &JsValue) -> Data {
    if let Some(text) = data.as_string() {
        Data::Text(text.into())
    } else if let Some(number) = data.as_f64() {
        Data::Elsewhere(number as u32)
    } else {
        data.dyn_ref::<Uint8Array>().map_or(Data::None, |bytes| Data::Digest(bytes.to_vec().into()))
    }
}

/// Checked settings, and the tally of their trials so far.
#[wasm_bindgen]
pub struct Run {
    run: engine::Run,
    problems: Vec<Problem>,
}

impl Run {
    fn after(previous: Option<&engine::Run>, edits: Vec<Array>, data: JsValue) -> Self {
        let (run, problems) =
            engine::Run::revise_with(previous, &read_edits(&edits), &read_data(&data));
        Self { run, problems }
    }
}

#[wasm_bindgen]
impl Run {
    /// The defaults, with those of `edits` that are good.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "readonly Edit[]")] edits: Vec<Array>,
        #[wasm_bindgen(unchecked_optional_param_type = "Data")] data: JsValue,
    ) -> Self {
        Self::after(None, edits, data)
    }

    /// A new run, with those of `edits` that are good and whichever trials still count.
    pub fn revised(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Edit[]")] edits: Vec<Array>,
        #[wasm_bindgen(unchecked_optional_param_type = "Data")] data: JsValue,
    ) -> Self {
        Self::after(Some(&self.run), edits, data)
    }

    /// As the constructor, but with the slow answers that this run has remembered.
    pub fn replaced(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Edit[]")] edits: Vec<Array>,
        #[wasm_bindgen(unchecked_optional_param_type = "Data")] data: JsValue,
    ) -> Self {
        let (run, problems) = self.run.replaced(&read_edits(&edits), &read_data(&data));
        Self { run, problems }
    }

    /// What was wrong with the edits that made this run, or is with its data.
    #[wasm_bindgen(unchecked_return_type = "Problem[]")]
    pub fn problems(&self) -> JsValue {
        to_js(&Vec::from_iter(self.problems.iter().cloned().chain(self.run.fault())))
    }

    /// The edits that make this run from the defaults.
    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn chosen(&self) -> JsValue {
        to_js(&self.run.config.link())
    }

    /// The same, with the defaults spelt out.
    #[wasm_bindgen(js_name = fullLink, unchecked_return_type = "[string, string][]")]
    pub fn full_link(&self) -> JsValue {
        to_js(&self.run.config.full_link())
    }

    #[wasm_bindgen(unchecked_return_type = "Control[]")]
    pub fn controls(&self) -> JsValue {
        to_js(&self.run.controls())
    }

    /// Each symbol of its scene, with its meaning.
    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn symbols(&self) -> JsValue {
        to_js(&self.run.config.scene.symbols)
    }

    /// Whether its scene takes the user's data.
    #[wasm_bindgen(getter, js_name = takesData)]
    pub fn takes_data(&self) -> bool {
        self.run.config.scene.takes_data()
    }

    /// Whether its data are held elsewhere, and it has no digest of them yet.
    #[wasm_bindgen(getter, js_name = isWaiting)]
    pub fn is_waiting(&self) -> bool {
        self.run.readiness() == Readiness::Waiting
    }

    #[wasm_bindgen(getter, js_name = isFaulty)]
    pub fn is_faulty(&self) -> bool {
        self.run.fault().is_some()
    }

    /// Takes in what `Sheet.survey` gave for the same settings.
    pub fn accept(&mut self, digest: &[u8]) {
        self.run.accept(digest);
    }

    #[wasm_bindgen(getter)]
    pub fn target(&self) -> u32 {
        self.run.target()
    }

    #[wasm_bindgen(getter)]
    pub fn finished(&self) -> u32 {
        self.run.tally.trials()
    }

    /// Trials that take about a millisecond.
    #[wasm_bindgen(getter)]
    pub fn grain(&self) -> u32 {
        self.run.grain()
    }

    /// Roughly how long the shortest range of trials takes.
    #[wasm_bindgen(getter, js_name = batchMilliseconds)]
    pub fn batch_milliseconds(&self) -> f64 {
        self.run.batch_milliseconds()
    }

    /// Roughly how long its remaining trials take on one thread.
    #[wasm_bindgen(getter, js_name = millisecondsLeft)]
    pub fn milliseconds_left(&self) -> f64 {
        f64::from(self.target() - self.finished()) / LANES as f64 * self.run.batch_milliseconds()
    }

    /// The packed tally of a range of trials.
    pub fn simulate(&self, first: u32, count: u32) -> Vec<u8> {
        self.run.simulate(first..first + count)
    }

    /// The same, to be worked out a little at a time.
    pub fn simulation(&self, first: u32, count: u32) -> Simulation {
        Simulation(self.run.simulation(first..first + count))
    }

    /// Takes in the packed tally of the trials that come next.
    pub fn append(&mut self, packed: &[u8]) {
        self.run.tally.append(packed);
    }

    #[wasm_bindgen(unchecked_return_type = "Result")]
    pub fn result(&self) -> JsValue {
        to_js(&self.run.report())
    }

    pub fn csv(&self) -> String {
        self.run.figure().csv()
    }

    /// In R or in Python, if the scene has one.
    pub fn script(&self, is_r: bool) -> Option<String> {
        self.run.script(if is_r { Language::R } else { Language::Python })
    }

    pub fn svg(&self, width: f64, height: f64, is_dark: bool) -> String {
        draw::svg(self.run.figure(), width, height, theme(is_dark))
    }

    /// The same picture at the top of a canvas, which has `density` pixels to each of its own.
    pub fn paint(
        &self,
        canvas: &HtmlCanvasElement,
        density: f64,
        height: f64,
        is_dark: bool,
    ) -> Result<(), JsError> {
        let width = f64::from(canvas.width()) / density;
        canvas::paint(
            canvas,
            density,
            &draw::page(self.run.figure(), width, height, theme(is_dark)),
        )
    }
}

/// A range of trials that is under way. It may outlive its run.
#[wasm_bindgen]
pub struct Simulation(Task<'static, Vec<u8>>);

#[wasm_bindgen]
impl Simulation {
    /// Works for a moment. After it has given the packed tally, it must not be called again.
    pub fn advance(&mut self) -> Option<Vec<u8>> {
        pause::advance(self.0.as_mut())
    }
}

fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::Dark } else { Theme::Light }
}

/// A canvas, and what was last drawn on it. Lengths are in CSS pixels.
#[wasm_bindgen]
pub struct Chart {
    canvas: HtmlCanvasElement,
    view: View,
}

#[wasm_bindgen]
impl Chart {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement) -> Self {
        Self { canvas, view: View::default() }
    }

    /// Fills the canvas, whose bitmap has `density` pixels to a CSS pixel.
    #[wasm_bindgen(unchecked_return_type = "Drawn")]
    pub fn draw(
        &mut self,
        run: &Run,
        density: f64,
        em: f64,
        is_dark: bool,
        ease: f64,
    ) -> Result<JsValue, JsError> {
        let [width, height] =
            [self.canvas.width(), self.canvas.height()].map(|side| f64::from(side) / density);
        let surface = Surface {
            area: Rect::sized(0.0, 0.0, width, height),
            em,
            pixel: 1.0 / density,
            theme: theme(is_dark),
        };
        let figure = run.run.figure();
        let stacked = figure.panels.iter().filter(|panel| panel.slot == Slot::Under).count();
        let Picture { shapes, knobs, settled } = self.view.show(figure.panels, &surface, ease);
        canvas::paint(&self.canvas, density, &shapes)?;
        Ok(to_js(&Drawn { words: figure.words, knobs, settled, stacked }))
    }

    /// The values under a point, a line each.
    pub fn read(&self, x: f64, y: f64) -> Vec<String> {
        self.view.read((x, y))
    }

    pub fn grab(&mut self, knob: usize) {
        self.view.grab(knob);
    }

    /// The edits that put the grabbed knob at this point.
    #[wasm_bindgen(unchecked_return_type = "Edit[]")]
    pub fn drag(&self, run: &Run, x: f64, y: f64) -> JsValue {
        to_js(&self.view.pull((x, y)).map(|pull| run.run.dragged(pull)).unwrap_or_default())
    }

    pub fn pin(&mut self, run: &Run) {
        self.view.pin(&run.run.figure().panels);
    }

    pub fn unpin(&mut self) {
        self.view.pin(&[]);
    }

    pub fn release(&mut self) {
        self.view.release();
    }
}

#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    getrandom::u32().map_err(|_| JsError::new("This browser has no source of random seeds."))
}
