//! Every metric with every input, method, command and output gives the library's result, or is
//! refused with a reason. A new metric joins by itself, provided that one of the inputs suits it.

mod inputs;
mod outputs;

use ostov::{Algorithm, Builder, Cut, Hdbscan, Metric, MetricOptions, Tree};
use serde_json::Value;

use crate::run::Folder;
use inputs::{FIRST, INPUTS, ITEMS, Input};
use outputs::{OTHERS, PICTURES, TABLES, array, graph, merges, table};

const EDGE: [&str; 3] = ["source", "target", "distance"];

/// A metric, and a file that suits it.
struct Case {
    name: &'static str,
    metric: Metric,
    input: Input,
    folder: Folder,
}

struct Method {
    flags: String,
    cut: Cut,
    min_samples: usize,
}

fn metric(name: &str) -> Metric {
    Metric::from_name(name, &MetricOptions::default()).unwrap()
}

fn cases() -> impl Iterator<Item = Case> {
    Metric::NAMES.iter().map(|&name| {
        let metric = metric(name);
        let input = INPUTS.into_iter().find(|input| input.tree(metric, Builder::new()).is_ok());
        let input = input.unwrap_or_else(|| panic!("no input suits {name}"));
        Case { name, metric, input, folder: Folder::with(input.text(0, ITEMS)) }
    })
}

impl Case {
    fn tree(&self, min_samples: usize) -> Tree {
        self.input.tree(self.metric, Builder::new().min_samples(min_samples)).unwrap()
    }

    fn methods(&self) -> [Method; 4] {
        let threshold = self.tree(1).edges()[ITEMS / 2].weight;
        let hdbscan = Hdbscan { min_cluster_size: 3, ..Hdbscan::default() };
        [
            ("-k 3".into(), Cut::Clusters(3), 1),
            (format!("-t {threshold}"), Cut::Threshold(threshold), 1),
            ("--method genie -k 3".into(), Cut::Genie { clusters: 3, gini_threshold: 0.3 }, 1),
            ("--method hdbscan --min-cluster-size 3".into(), Cut::Hdbscan(hdbscan), 3),
        ]
        .map(|(flags, cut, min_samples)| Method { flags, cut, min_samples })
    }

    /// Runs `command` once for each of `formats`, and passes `check` the name of each result.
    fn write(&self, command: &str, formats: &[&str], check: impl Fn(&str, &str)) {
        for format in formats {
            let args = format!("{command} --metric {} -o out.{format}", self.name);
            self.folder.output(&args);
            check(&format!("out.{format}"), &args);
        }
    }
}

fn edges(tree: &Tree) -> Vec<f64> {
    tree.edges().iter().flat_map(|edge| [edge.low.into(), edge.high.into(), edge.weight]).collect()
}

fn labels(tree: &Tree, cut: Cut) -> Vec<f64> {
    tree.cut(cut).unwrap().labels().iter().map(|&label| label.into()).collect()
}

#[test]
fn each_input_gives_the_librarys_tree_or_is_refused() {
    for input in INPUTS {
        let folder = Folder::with(input.text(0, ITEMS));
        for name in Metric::NAMES {
            // A metric that is named measures the rows of a matrix, as it would any table's.
            let kind = if matches!(input, Input::Matrix) { "--kind matrix" } else { "" };
            let outcome = folder.run(&format!("tree in.csv --metric {name} {kind} -o out.csv -q"));
            let case = format!("{name} on {input:?}: {outcome:?}");
            match input.tree(metric(name), Builder::new()) {
                Ok(tree) => {
                    assert_eq!(outcome.status, Some(0), "{case}");
                    assert_eq!(table(&folder, "out.csv", &EDGE), edges(&tree), "{case}");
                }
                Err(_) => {
                    let words = ["--", "must", "needs", "not a", name];
                    let has_reason = words.iter().any(|word| outcome.stderr.contains(word));
                    assert!(matches!(outcome.status, Some(1 | 2)) && has_reason, "{case}");
                }
            }
        }
    }
}

#[test]
fn every_algorithm_and_format_gives_the_same_tree() {
    for case in cases() {
        let (tree, folder) = (case.tree(1), &case.folder);
        let is_tree =
            |file: &str, args: &str| assert_eq!(table(folder, file, &EDGE), edges(&tree), "{args}");
        case.write("tree in.csv", &TABLES, is_tree);
        for algorithm in Algorithm::NAMES {
            case.write(&format!("tree in.csv --algorithm {algorithm}"), &["csv"], is_tree);
        }
        case.write("tree in.csv", &["graphml"], |file, args| {
            assert_eq!(graph(&folder.read(file)), edges(&tree), "{args}");
        });
        case.write("tree in.csv", &["npy"], |file, args| {
            assert_eq!(array::<f64>(folder, file), tree.linkage().unwrap().concat(), "{args}");
        });
        case.write("tree in.csv", &["nwk"], |file, args| {
            let merges = merges(&folder.read(file));
            assert_eq!(merges.len(), ITEMS - 1, "{args}");
            let mut errors =
                merges.iter().zip(tree.edges()).map(|(merge, edge)| merge - edge.weight);
            assert!(errors.all(|error| error.abs() < 1e-9), "{args}");
        });
    }
}

#[test]
fn every_method_and_format_gives_the_same_labels() {
    for case in cases() {
        for Method { flags, cut, min_samples } in case.methods() {
            let (labels, folder) = (labels(&case.tree(min_samples), cut), &case.folder);
            let command = format!("cluster in.csv {flags}");
            case.write(&command, &TABLES, |file, args| {
                assert_eq!(table(folder, file, &["cluster"]), labels, "{args}");
            });
            case.write(&command, &["npy"], |file, args| {
                let found = array::<i64>(folder, file).into_iter().map(|label| label as f64);
                assert_eq!(Vec::from_iter(found), labels, "{args}");
            });
        }
    }
}

#[test]
fn scans_and_chains_are_the_librarys() {
    for case in cases() {
        let (tree, folder) = (case.tree(1), &case.folder);
        let cuts = tree.scan().into_iter().flat_map(|cut| [cut.clusters as f64, cut.threshold]);
        case.write("scan in.csv", &TABLES, |file, args| {
            let found = table(folder, file, &["n_clusters", "threshold"]);
            assert_eq!(found, Vec::from_iter(cuts.clone()), "{args}");
        });
        let path = tree.path(0, 7).unwrap().unwrap();
        let steps =
            path.items[1..].iter().zip(&path.weights).flat_map(|(&to, &at)| [to as f64, at]);
        case.write("explain in.csv i0 i7", &TABLES, |file, args| {
            assert_eq!(
                table(folder, file, &["target", "weight"]),
                Vec::from_iter(steps.clone()),
                "{args}"
            );
        });
    }
}

#[test]
fn every_method_is_drawn() {
    for (at, case) in cases().enumerate() {
        for (turn, Method { flags, cut, min_samples }) in case.methods().into_iter().enumerate() {
            let sizes = case.tree(min_samples).cut(cut).unwrap().sizes();
            let command = format!("report in.csv {flags} --clusters sizes.csv --summary all.json");
            // A PNG is only the SVG painted, which is slow.
            let formats = if at + turn == 0 { &PICTURES[..] } else { &["svg", "html"] };
            case.write(&command, formats, |file, args| {
                let found = table(&case.folder, "sizes.csv", &["size"]);
                assert!(found.into_iter().map(|size| size as usize).eq(sizes.clone()), "{args}");
                let summary: Value = serde_json::from_str(&case.folder.read("all.json")).unwrap();
                assert_eq!(summary["cuts"][0]["clusters"], sizes.len(), "{args}");
                let picture = String::from_utf8_lossy(&case.folder.bytes(file)).into_owned();
                let is_right = match file {
                    "out.svg" => {
                        picture.contains(&format!("{} cluster", sizes.len()))
                            && !picture.contains("NaN")
                    }
                    "out.png" => picture.contains("PNG") && picture.contains("IEND"),
                    _ => picture.contains("<script id=\"data\"") && picture.contains("</html>"),
                };
                assert!(is_right, "{args}");
            });
        }
    }
}

#[test]
fn every_method_is_saved_and_added_to() {
    for case in cases() {
        let Case { name, metric, input, ref folder } = case;
        folder.write("first.csv", input.text(0, FIRST));
        folder.write("rest.csv", input.text(FIRST, ITEMS));
        for Method { flags, cut, min_samples } in case.methods() {
            let tree = input.grown_tree(metric, Builder::new().min_samples(min_samples)).unwrap();
            folder.output(&format!(
                "cluster first.csv --metric {name} {flags} --save s.ostov --overwrite"
            ));
            folder.output("add s.ostov rest.csv -o labels.csv");
            folder.output("tree s.ostov -o edges.csv");
            assert_eq!(table(folder, "edges.csv", &EDGE), edges(&tree), "{name} {flags}");
            // Lasting numbers are other names for the same clusters.
            let firsts = |labels: Vec<f64>| -> Vec<_> {
                let first = |label: &f64| labels.iter().position(|own| own == label && *own >= 0.0);
                labels.iter().map(first).collect()
            };
            let numbers = table(folder, "labels.csv", &["cluster"]);
            assert_eq!(firsts(numbers), firsts(labels(&tree, cut)), "{name} {flags}");
        }
    }
}

/// These depend on no metric, as they are refused before the input is read.
#[test]
fn each_command_refuses_the_formats_that_it_cannot_fill() {
    let labels = [&TABLES[..], &["npy"]].concat();
    for (command, suited) in [
        ("tree absent", [&TABLES[..], &OTHERS].concat()),
        ("tree absent --similarity", [&TABLES[..], &["graphml"]].concat()),
        ("cluster absent -k 2", labels.clone()),
        ("cluster absent --method hdbscan --scores", TABLES.into()),
        ("add absent absent", labels),
        ("add absent absent --dry-run", TABLES.into()),
        ("scan absent", TABLES.into()),
        ("explain absent a b", TABLES.into()),
        ("report absent", PICTURES.into()),
    ] {
        for format in [&TABLES[..], &PICTURES, &OTHERS].concat() {
            let outcome = Folder::with("").run(&format!("{command} -o out.{format}"));
            let reason = if suited.contains(&format) { "error: absent" } else { " ." };
            assert!(matches!(outcome.status, Some(1 | 2)), "{command} {format}");
            assert_eq!(
                outcome.stderr.contains("absent"),
                suited.contains(&format),
                "{command} {format}"
            );
            outcome.says(reason);
        }
    }
}
