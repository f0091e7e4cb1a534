//! Pinned curves, which stay behind as ghosts while the settings move on.

use crate::figure::{Label, Mark, Panel, PanelKey, Point, Role, Stroke};

pub struct Ghost {
    /// It is drawn only on axes that mean the same: the panel's key and their names.
    axes: (PanelKey, String, String),
    lines: Vec<(Role, Vec<Point>)>,
}

fn axes(panel: &Panel) -> (PanelKey, String, String) {
    (panel.key(), panel.x.name.clone(), panel.y.name.clone())
}

impl Ghost {
    /// Of the named curves, and the outline of the bars.
    pub fn of(panel: &Panel) -> Self {
        let line = |mark: &Mark| match mark {
            Mark::Line { role, points, name: Some(_), .. } => Some((*role, points.clone())),
            Mark::Bars { role, bars, .. } if !bars.is_empty() => {
                let tops =
                    bars.iter().flat_map(|bar| [(bar.low, bar.height), (bar.high, bar.height)]);
                Some((*role, tops.collect()))
            }
            _ => None,
        };
        Self { axes: axes(panel), lines: panel.marks.iter().filter_map(line).collect() }
    }

    pub fn add_to(&self, panel: &mut Panel) {
        if self.axes != axes(panel) {
            return;
        }
        for (role, points) in &self.lines {
            panel.line(*role, Stroke::Ghost, points.clone());
        }
        if let Some((_, line)) = self.lines.last().filter(|_| panel.is_stacked()) {
            let (text, near) = ("pinned".into(), panel.at(0.3, 0.4));
            panel.labels.push(Label::Along { text, role: Role::Muted, line: line.clone(), near });
        }
    }
}
