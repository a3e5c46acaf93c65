//! From values to pixels, and the axes that show how.

use super::canvas::{Anchor, Canvas, INK, Pen, text_width};
use super::words::{number, shortened};

#[derive(Clone, Copy)]
pub enum Warp {
    Linear,
    Log,
    /// Logarithmic above this power of ten, and linear from there to 0.
    LogAbove(f64),
}

#[derive(Clone, Copy)]
pub struct Scale {
    pub values: [f64; 2],
    pub pixels: [f64; 2],
    pub warp: Warp,
}

impl Scale {
    #[inline]
    pub fn pixel(&self, value: f64) -> f64 {
        let [value, first, last] =
            [value, self.values[0], self.values[1]].map(|value| match self.warp {
                // Halves cannot overflow when subtracted.
                Warp::Linear => value / 2.0,
                Warp::Log => value.ln(),
                Warp::LogAbove(unit) => (value / unit).asinh(),
            });
        let share = if first == last { 0.5 } else { (value - first) / (last - first) };
        self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
    }

    /// Round values at least about `room` pixels apart.
    fn ticks(&self, room: f64) -> Vec<f64> {
        let [first, last] = self.values;
        let (low, high) = (first.min(last), first.max(last));
        let most = ((self.pixels[1] - self.pixels[0]).abs() / room).clamp(2.0, 12.0);
        let powers = |least: f64| {
            let step = ((high / least).log10() / most).ceil().max(1.0) as usize;
            (0..300).step_by(step).map(move |power| least * 10f64.powi(power))
        };
        let mut ticks: Vec<_> = match self.warp {
            Warp::Log if high >= 30.0 * low => powers(1.0).collect(),
            Warp::LogAbove(unit) => powers(unit).chain([0.0]).collect(),
            _ if low == high => vec![low],
            _ => {
                let least = if matches!(self.warp, Warp::Log) { 1.0 } else { f64::MIN_POSITIVE };
                let rough = (high / most - low / most).max(least);
                let power = 10f64.powf(rough.log10().floor());
                let step = [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= rough);
                let step = step.unwrap_or(10.0) * power;
                (0..=most as u32)
                    .map(|index| ((low / step).ceil() + f64::from(index)) * step)
                    .collect()
            }
        };
        ticks.retain(|tick| (low..=high).contains(tick));
        ticks
    }

    /// The pixels of the unnamed ticks that show a scale to be logarithmic, where they have room.
    fn minor_ticks(&self) -> impl Iterator<Item = f64> {
        let least = match self.warp {
            Warp::Linear => None,
            Warp::Log => Some(1.0),
            Warp::LogAbove(unit) => Some(unit),
        };
        let has_room =
            |least: &f64| (self.pixel(100.0 * least) - self.pixel(10.0 * least)).abs() > 25.0;
        let powers = std::iter::successors(least.filter(has_room), |power| Some(10.0 * power));
        let ticks = powers.flat_map(|power| (1..10).map(move |digit| f64::from(digit) * power));
        let ticks = ticks.take_while(|&tick| tick <= self.values[1]);
        ticks.filter(|&tick| tick >= self.values[0]).map(|tick| self.pixel(tick))
    }

    pub fn draw_across(&self, canvas: &mut Canvas, y: f64, name: &str) {
        let mut lines = vec![self.pixels.map(|x| [x, y])];
        lines.extend(self.minor_ticks().map(|x| [[x, y], [x, y + 2.0]]));
        for tick in self.ticks(42.0) {
            let x = self.pixel(tick);
            lines.push([[x, y], [x, y + 4.0]]);
            canvas.text([x, y + 17.0], &number(tick, 12), 11.0, Anchor::Middle, INK);
        }
        canvas.lines(lines, &Pen::solid(INK, 0.8));
        let middle = self.pixels[0].midpoint(self.pixels[1]);
        canvas.text([middle, y + 35.0], &shortened(name, 60), 12.0, Anchor::Middle, INK);
    }

    pub fn draw_up(&self, canvas: &mut Canvas, x: f64, name: &str) {
        let (mut lines, mut widest) = (vec![self.pixels.map(|y| [x, y])], 0.0_f64);
        lines.extend(self.minor_ticks().map(|y| [[x - 2.0, y], [x, y]]));
        for tick in self.ticks(30.0) {
            let (y, text) = (self.pixel(tick), number(tick, 12));
            lines.push([[x - 4.0, y], [x, y]]);
            canvas.text([x - 7.0, y + 4.0], &text, 11.0, Anchor::End, INK);
            widest = widest.max(text_width(&text, 11.0));
        }
        canvas.lines(lines, &Pen::solid(INK, 0.8));
        let at = [(x - widest - 18.0).max(12.0), self.pixels[0].midpoint(self.pixels[1])];
        canvas.upright_text(at, &shortened(name, 44), 12.0, Anchor::Middle);
    }
}
