//! What people read on standard error.

use std::fmt::Display;
use std::io::Write;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a line whatever `--quiet` says. Unlike `eprintln!`, survives a closed standard error.
pub fn say(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
}

impl Console {
    pub fn note(self, line: impl Display) {
        if !self.quiet {
            say(line);
        }
    }

    /// Returns a function to call with the fraction done. It draws a bar on a terminal once the work
    /// has proved long, and clears it when dropped.
    pub fn progress(self, task: &'static str) -> impl FnMut(f64) {
        const PATIENCE: Duration = Duration::from_secs(1);
        const STEPS: u64 = 10_000;
        let style = ProgressStyle::with_template("{prefix} {bar:30} {percent}%, about {eta} left")
            .expect("the template is valid");
        let bar = ProgressBar::new(STEPS)
            .with_style(style)
            .with_prefix(task)
            .with_finish(ProgressFinish::AndClear);
        let start = Instant::now();
        move |fraction| {
            if !self.quiet && start.elapsed() >= PATIENCE {
                bar.set_position((fraction * STEPS as f64) as u64);
            }
        }
    }
}

/// `1 item`, `2 items`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A name as the user would type it after a flag.
pub fn argument(name: &str) -> String {
    let name = excerpt(name);
    shlex::try_quote(&name).expect("an excerpt has no NUL").into_owned()
}

/// The first few of `names`, since a table can have thousands.
pub fn list(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 10;
    let shown: Vec<_> = names.iter().take(SHOWN).map(|name| excerpt(name.as_ref())).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more", shown.join(", ")),
    }
}

/// Text from a file, cut short and with nothing in it that would drive a terminal.
pub fn excerpt(text: &str) -> String {
    let mut letters = text.chars();
    let mut shown = String::new();
    for letter in letters.by_ref().take(60) {
        if letter.is_control() {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    if letters.next().is_some() {
        shown.push_str("...");
    }
    shown
}
