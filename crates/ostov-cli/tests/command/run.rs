//! A folder of its own for each test, and ways to run `ostov` in it.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// A folder that holds `content` as `in.csv`.
    pub fn with(content: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.path("in.csv"), content).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// What a run that must succeed prints.
    #[track_caller]
    pub fn output(&self, args: &str) -> String {
        let outcome = self.run(args);
        assert_eq!(outcome.status, Some(0), "{args}: {}", outcome.stderr);
        outcome.stdout
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ostov"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::null());
        command
    }

    pub fn run(&self, args: &str) -> Outcome {
        Outcome::of(&mut self.command(args))
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn prints(self, expected: &str) -> Self {
        assert_eq!((self.status, &*self.stdout), (Some(0), expected), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, expected: &str) -> Self {
        assert!(self.stderr.contains(expected), "no {expected:?} in {self:?}");
        self
    }

    #[track_caller]
    pub fn fails(self, status: i32, message: &str) -> Self {
        assert_eq!((self.status, &*self.stdout), (Some(status), ""), "{message}: {}", self.stderr);
        self.says(message)
    }
}

pub fn tree(content: impl AsRef<[u8]>, flags: &str) -> Outcome {
    Folder::with(content).run(&format!("tree in.csv {flags}"))
}

pub fn cluster(content: impl AsRef<[u8]>, flags: &str) -> Outcome {
    Folder::with(content).run(&format!("cluster in.csv {flags}"))
}

pub fn summary(content: &str, command: &str) -> Value {
    let folder = Folder::with(content);
    let outcome = folder.run(&format!("{command} in.csv --summary summary.json"));
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    serde_json::from_str(&folder.read("summary.json")).unwrap()
}

/// The output of `ostov tree`, from its rows with spaces between them.
pub fn edges(rows: &str) -> String {
    let rows = rows.split_whitespace().map(|row| format!("{row}\n"));
    rows.fold("source,target,distance\n".into(), |table, row| table + &row)
}

/// The same, for similarities.
pub fn scores(rows: &str) -> String {
    edges(rows).replacen("distance", "similarity", 1)
}

pub fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(content.as_ref()).unwrap();
    encoder.finish().unwrap()
}
