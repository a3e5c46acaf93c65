//! The result of `ostov report`.

use anyhow::Result;
use ostov_report::Scene;

use super::{Format, Outputs, Summary};

impl Outputs {
    pub fn write_report(&self, summary: &Summary, scene: Scene) -> Result<()> {
        let scene = scene.guard_formulas(self.guard_formulas);
        self.write(summary, |out| match self.format {
            Format::Svg => scene.write_svg(out),
            Format::Png => scene.write_png(out),
            Format::Html => scene.write_html(out),
            _ => unreachable!("refused by Format::of_report"),
        })
    }
}
