//! Nothing is lost: not to a bad batch, a kill, or another run.

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Instant;

use super::{POINTS, saved};
use crate::run::Folder;

fn start(folder: &Folder, args: &str) -> Child {
    folder.command(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_refused_batch_changes_nothing() {
    let folder = saved(&POINTS.replace("a,0", "a,2"), "-t 0.1 --metric cosine", "");
    let before = folder.bytes("s.ostov");
    for (batch, flags, message) in [
        ("name,x,y\nf,1,1\nb,2,2\n", "", "new.csv: line 3: the id b is already saved"),
        ("name,x,y\nf,1,1\nf,2,2\n", "", "line 2 and line 3 both have the id f"),
        ("name,x,z\nf,1,1\n", "", "a column \"y\", but the new ones do not"),
        ("name,x,y,y\nf,1,1,1\n", "", "\"y\" too many"),
        ("x,y\n1,1\n", "", "the saved ids are from column name"),
        ("f,1,1\n", "", "--no-header if the columns are x, y in that order"),
        ("f,1,1,1\n", "--no-header", "3 columns, where 2"),
        ("name,x,y\nf,1,1\ng,oops,1\n", "", "line 3, column x"),
        ("name,x,y\nf,1,1\n\ng,0,0\n", "", "line 4 (g) is a zero vector"),
        ("name,x,y\nf,1,1\n", "--metric manhattan", "--metric contradicts"),
        ("name,x,y\nf,1,1\n", "--summary s.ostov", "would overwrite the saved file"),
        ("name,x,y\nf,1,1\n", "--summary s.ostov --dry-run", "would overwrite the saved file"),
        ("name,x,y\nf,1,1\n", "-o absent/labels.csv", "cannot write"),
    ] {
        folder.write("new.csv", batch);
        folder.run(&format!("add s.ostov new.csv --changes log.csv {flags}")).fails(1, message);
        assert_eq!(folder.bytes("s.ostov"), before, "{message}");
        assert!(!folder.path("log.csv").exists());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_that_fails_keeps_the_batch_out() {
    let folder = saved(POINTS, "-t 2", "name,x,y\nf,3,0\n");
    let before = folder.bytes("s.ostov");
    folder.run("add s.ostov new.csv -o labels.csv --changes /dev/full").fails(1, "cannot write");
    assert_eq!(folder.bytes("s.ostov"), before);
}

#[test]
fn a_kill_leaves_the_old_file_or_the_new() {
    const KILLS: u32 = 25;
    let rows: String = (0..20_000).map(|row| format!("p{row},{row},0\n")).collect();
    let folder = saved(&format!("name,x,y\n{rows}"), "-t 2", "name,x,y\nq,3,1\n");
    let (old, args) = (folder.bytes("s.ostov"), "add s.ostov new.csv -o labels.csv");
    let clock = Instant::now();
    folder.output(args);
    let (new, whole_run) = (folder.bytes("s.ostov"), clock.elapsed());
    for step in 0..=KILLS {
        folder.write("s.ostov", &old);
        let mut child = start(&folder, args);
        sleep(whole_run * step / KILLS);
        child.kill().unwrap();
        child.wait().unwrap();
        assert!([&old, &new].contains(&&folder.bytes("s.ostov")), "step {step}");
    }
    // No lock outlives its run.
    folder.write("s.ostov", &old);
    folder.output(args);
}

#[test]
fn runs_at_once_all_keep_their_batches() {
    const RUNS: usize = 12;
    let folder = saved(POINTS, "-t 2", "");
    for run in 0..RUNS {
        folder.write(&format!("{run}.csv"), format!("name,x,y\nnew{run},{run},9\n"));
    }
    let children: Vec<_> =
        (0..RUNS).map(|run| start(&folder, &format!("add s.ostov {run}.csv"))).collect();
    for mut child in children {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(folder.output("cluster s.ostov").matches("new").count(), RUNS);
}
