//! The colours, for the charts and for the page around them.
//!
//! Roles differ in lightness as well as hue, and each has a contrast of 4.5 with the paper.

use plotters::style::RGBColor;

use crate::figure::Role;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub paper: RGBColor,
    pub panel: RGBColor,
    pub rule: RGBColor,
    pub ink: RGBColor,
    pub muted: RGBColor,
    pub null: RGBColor,
    pub fit: RGBColor,
    pub reject: RGBColor,
    /// Fills only: too pale for text.
    pub data: RGBColor,
    pub rejected_data: RGBColor,
}

const fn rgb(hex: u32) -> RGBColor {
    RGBColor((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

impl Theme {
    pub fn palette(self) -> Palette {
        let pick = |light, dark| rgb(if self == Self::Light { light } else { dark });
        Palette {
            paper: pick(0xffffff, 0x12161d),
            panel: pick(0xf2f5f9, 0x1b212b),
            rule: pick(0xc5cdd8, 0x3b4554),
            ink: pick(0x18202c, 0xf0f3f7),
            muted: pick(0x505c6e, 0xa9b4c4),
            null: pick(0x1a5cc8, 0x6aa9ff),
            fit: pick(0x0a7566, 0x45d1b4),
            reject: pick(0xbf3d08, 0xff9257),
            data: pick(0xb1bdcc, 0x566478),
            rejected_data: pick(0xee8f62, 0xc8612b),
        }
    }
}

impl Palette {
    /// For lines and text.
    pub fn stroke(&self, role: Role) -> RGBColor {
        match role {
            Role::Null => self.null,
            Role::Fit => self.fit,
            Role::Reject => self.reject,
            Role::Ink => self.ink,
            Role::Data | Role::Muted => self.muted,
        }
    }

    /// For bars.
    pub fn fill(&self, role: Role) -> RGBColor {
        match role {
            Role::Data => self.data,
            Role::Reject => self.rejected_data,
            _ => self.stroke(role),
        }
    }

    /// The colours that the style sheet uses, by name.
    pub fn named(&self) -> [(&'static str, RGBColor); 8] {
        let Self { paper, panel, rule, ink, muted, null, fit, reject, .. } = *self;
        [
            ("paper", paper),
            ("panel", panel),
            ("rule", rule),
            ("ink", ink),
            ("muted", muted),
            ("null", null),
            ("fit", fit),
            ("reject", reject),
        ]
    }
}
