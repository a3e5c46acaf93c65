//! The `ostov` command, as a library so that the Python package can install it too.
//!
//! Flags become settings, `read` turns a file into a dataset, a `command` builds and cuts its tree,
//! and `write` puts the results in place.

mod command;
mod console;
mod dataset;
mod flags;
mod labelling;
mod read;
mod settings;
mod write;

use std::ffi::OsString;

use anyhow::Result;
use clap::Parser;

use command::{forget, manual};
use flags::{Action, Flags};
use settings::{BadUsage, Settings};

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Runs the command on `args`, which start with the program's name.
///
/// Returns the exit status: 0, 1 for bad input or a failure, or 2 for bad usage.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let flags = match Flags::try_parse_from(args) {
        Ok(flags) => flags,
        // Help and the version arrive this way too.
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { BAD_USAGE } else { SUCCESS };
        }
    };
    match act(flags.action) {
        Ok(()) => SUCCESS,
        Err(error) => {
            console::say(format_args!("error: {error:#}"));
            if error.is::<BadUsage>() { BAD_USAGE } else { FAILURE }
        }
    }
}

fn act(action: Action) -> Result<()> {
    match action {
        Action::OnInput(command) => {
            let settings = Settings::check(*command).map_err(BadUsage::of)?;
            settings.check_device(None)?;
            command::run(&settings)
        }
        Action::Forget(flags) => forget::run(&flags),
        Action::Completions { shell } => manual::completions(shell),
        Action::Man { folder } => manual::pages(&folder),
    }
}
