//! Files, links, pipes and spreadsheets.

mod formats;

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::run::{Folder, Outcome, cluster};

const POINTS: &str = "id,x\na,0\nb,1\n";
const LABELS: &str = "id,cluster\na,0\nb,1\n";
const EVERY_FORMAT: [&str; 7] =
    ["o.csv", "o.tsv", "o.json", "o.parquet", "o.npy", "o.nwk", "o.graphml"];

#[test]
fn the_extension_picks_the_format() {
    let folder = Folder::with(POINTS);
    folder.run("cluster in.csv -k 2 -o out.csv").prints("");
    folder.run("cluster in.csv -k 2 -o out.TSV").prints("");
    assert_eq!(folder.read("out.csv"), LABELS);
    assert_eq!(folder.read("out.TSV"), LABELS.replace(',', "\t"));
}

#[test]
fn new_files_get_ordinary_permissions_and_old_ones_keep_theirs() {
    let folder = Folder::with(POINTS);
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    folder.run("cluster in.csv -k 2 -o out.csv").prints("");
    assert_eq!(mode("out.csv"), mode("in.csv"));
    fs::set_permissions(folder.path("out.csv"), Permissions::from_mode(0o640)).unwrap();
    folder.run("cluster in.csv -k 2 -o out.csv").prints("");
    assert_eq!(mode("out.csv"), 0o640);
}

#[test]
fn a_failed_run_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::with(POINTS);
    fs::write(folder.path("out.csv"), "old").unwrap();
    folder.run("cluster in.csv -k 3 -o out.csv --summary out.json").fails(1, "-k 3");
    if cfg!(target_os = "linux") {
        folder.run("cluster in.csv -k 2 -o out.csv --summary /dev/full").fails(1, "No space");
    }
    assert_eq!(folder.read("out.csv"), "old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file_in_every_format() {
    let folder = Folder::with((0..20_000).map(|x| format!("p{x},{x}.5\n")).collect::<String>());
    for name in EVERY_FORMAT {
        fs::write(folder.path(name), "old").unwrap();
        // With its signal ignored, a size limit makes writes fail as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" tree in.csv -o {name}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_ostov")]).current_dir(folder.path(""));
        Outcome::of(&mut shell).fails(1, &format!("{name}: File too large"));
        assert_eq!(folder.read(name), "old");
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1 + EVERY_FORMAT.len());
}

#[test]
fn a_closed_pipe_ends_quietly_in_every_format() {
    let folder = Folder::with((0..20_000).map(|x| format!("p{x},{x}.5\n")).collect::<String>());
    for name in EVERY_FORMAT {
        symlink("/dev/stdout", folder.path(name)).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&format!("tree in.csv -q -o {name}"));
        assert_eq!(Outcome::of(command.stdout(writer)).prints("").stderr, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_killed_while_writing_leaves_the_old_file_and_nothing_else() {
    use std::io::Read;

    let folder = Folder::with(POINTS);
    fs::write(folder.path("out.csv"), "old").unwrap();
    // The summary follows the table and is too long for the pipe, so the run waits there.
    let thresholds: Vec<_> = (0..10_000).map(|threshold| threshold.to_string()).collect();
    let args = format!("cluster in.csv -q -o out.csv --summary - -t {}", thresholds.join(","));
    let mut child = folder.command(&args).stdout(std::process::Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("out.csv"), "old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn bad_paths_are_refused_before_the_input_is_read() {
    let folder = Folder::with("");
    folder.run("tree in.csv -o absent/out.csv").fails(1, "cannot write absent/out.csv");
    folder.run("tree in.csv --summary .").fails(1, "it is a folder");
    folder.run("tree in.csv -o out.csv --summary ./out.csv").fails(1, "would overwrite");
}

#[test]
fn the_input_is_never_written_over() {
    let folder = Folder::with(POINTS);
    symlink("in.csv", folder.path("soft.csv")).unwrap();
    fs::hard_link(folder.path("in.csv"), folder.path("hard.csv")).unwrap();
    for flags in ["-o in.csv", "-o soft.csv", "-o hard.csv", "--summary ./in.csv"] {
        folder.run(&format!("tree in.csv {flags}")).fails(1, "it is the input");
    }
    let input = File::open(folder.path("in.csv")).unwrap();
    Outcome::of(folder.command("tree - -o in.csv").stdin(input)).fails(1, "it is the input");
    assert_eq!(folder.read("in.csv"), POINTS);
}

#[test]
fn a_symbolic_link_is_followed() {
    let folder = Folder::with(POINTS);
    symlink("target.csv", folder.path("link.csv")).unwrap();
    for _before_and_after_the_target_exists in 0..2 {
        folder.run("cluster in.csv -k 2 -o link.csv").prints("");
        assert!(folder.path("link.csv").is_symlink());
        assert_eq!(folder.read("target.csv"), LABELS);
    }
}

#[test]
fn standard_streams_are_written_in_place() {
    let folder = Folder::with(POINTS);
    folder.run("cluster in.csv -k 2 -o /dev/stdout").prints(LABELS);
    fs::write(folder.path("log"), "old\n").unwrap();
    let log = File::options().append(true).open(folder.path("log")).unwrap();
    Outcome::of(folder.command("cluster in.csv -k 2 -o /dev/stdout").stdout(log)).prints("");
    assert_eq!(folder.read("log"), format!("old\n{LABELS}"));

    let log = File::create(folder.path("log")).unwrap();
    Outcome::of(folder.command("cluster in.csv -k 2 -o /dev/stderr").stderr(log)).prints("");
    assert!(folder.read("log").contains(LABELS));
}

#[test]
fn a_closed_pipe_ends_quietly_and_the_summary_is_still_written() {
    let folder = Folder::with(POINTS);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command("cluster in.csv -k 2 -q --summary out.json");
    assert_eq!(Outcome::of(command.stdout(writer)).prints("").stderr, "");
    assert!(folder.read("out.json").contains("\"items\": 2"));
}

#[test]
fn formulas_are_guarded_and_numbers_are_not() {
    let rows = "=1+1,0\n@a,0\n-b,0\n+c,0\n-5,0\n+1.5e3,0\n";
    cluster(format!("id,x\n{rows}"), "-k 1 --quiet")
        .prints("id,cluster\n'=1+1,0\n'@a,0\n'-b,0\n'+c,0\n-5,0\n+1.5e3,0\n")
        .says("4 cells")
        .says("--no-formula-guard");
    cluster(format!("id,x\n{rows}"), "-k 1 --no-formula-guard")
        .prints(&format!("id,cluster\n{rows}"));
}
