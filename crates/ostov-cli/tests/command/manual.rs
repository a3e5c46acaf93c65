//! Shell completions and man pages.

use ostov::Metric;

use crate::run::Folder;

#[test]
fn each_shell_gets_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = Folder::with("").output(&format!("completions {shell}"));
        assert!(script.contains("forget") && script.contains("min-cluster-size"), "{shell}");
    }
    Folder::with("").run("completions dos").fails(2, "bash");
}

#[cfg(unix)]
#[test]
fn bash_completes_a_metric() {
    let script = Folder::with("").output("completions bash");
    let trial = "COMP_WORDS=(ostov tree --metric hav); COMP_CWORD=3
        _ostov ostov hav --metric; echo ${COMPREPLY[@]}";
    let folder = Folder::with(script + trial);
    let mut bash = std::process::Command::new("bash");
    crate::run::Outcome::of(bash.arg(folder.path("in.csv"))).prints("haversine\n");
}

#[test]
fn every_command_has_a_man_page_with_all_its_flags() {
    let folder = Folder::with("");
    folder.run("man share/man1").prints("");
    let page = |name: &str| folder.read(&format!("share/man1/{name}.1")).replace("\\-", "-");
    for command in ["cluster", "tree", "scan", "explain", "report", "add", "forget"] {
        assert!(page("ostov").contains(&format!("ostov-{command}(1)")), "{command}");
        let (help, page) =
            (folder.output(&format!("{command} -h")), page(&format!("ostov-{command}")));
        let flags = help.split([' ', ',', '\n', ']', ';']).filter(|word| word.starts_with("--"));
        let missing: Vec<_> = flags.filter(|flag| !page.contains(flag)).collect();
        assert!(missing.is_empty(), "{command}: {missing:?}");
    }
    assert!(Metric::NAMES.iter().all(|name| page("ostov-tree").contains(name)));
    folder.run("man in.csv").fails(1, "cannot write to in.csv");
}
