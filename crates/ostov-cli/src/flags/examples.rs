//! The examples at the end of each `--help`.

pub const ALL: &str = "\
Examples:
  ostov cluster points.csv -k 3
  ostov cluster places.csv.gz --metric haversine --id name -t 5
  ostov cluster pairs.parquet --similarity -t 0.95
  ostov tree points.npy -o edges.csv
  ostov scan points.csv
  ostov report points.csv -k 3 -o report.html";

pub const CLUSTER: &str = "\
Examples:
  Three clusters, from every numeric column:
    ostov cluster points.csv -k 3
  Three thresholds from one tree, with the figures as JSON:
    ostov cluster places.csv --columns x,y -t 4,7,15 -o labels.csv --summary cuts.json
  Noisy data, as five clusters, or as dense regions and noise:
    ostov cluster points.csv --method genie -k 5
    ostov cluster points.csv --method hdbscan --min-cluster-size 50
  Near-duplicates among embeddings:
    ostov cluster embeddings.npy --metric cosine -t 0.05
  Outbreaks, from allele profiles or from their distances:
    ostov cluster profiles.tsv --metric alleles -t 4,7,15
    ostov cluster distances.tsv --kind matrix -t 4,7,15";

pub const TREE: &str = "\
Examples:
  The edges, shortest first:
    ostov tree points.csv
  From a pipe, by Manhattan distance:
    cat points.txt | ostov tree - --metric manhattan -o edges.tsv";

pub const SCAN: &str = "\
Examples:
  ostov scan points.csv
  ostov scan profiles.tsv --metric alleles -o cuts.csv";

pub const EXPLAIN: &str = "\
Examples:
  By id:
    ostov explain places.csv Lisbon Porto --metric haversine
  By row number, from 0, where there are no ids:
    ostov explain embeddings.npy 17 2040 --metric cosine";

pub const REPORT: &str = "\
Examples:
  A picture of three clusters:
    ostov report points.csv -k 3 -o clusters.svg
  A page with sliders, which opens at the widest gap:
    ostov report points.csv -o clusters.html";

pub const ADD: &str = "\
Examples:
  Save once, and then add each batch:
    ostov cluster profiles.tsv --metric alleles -t 4,7 --save lab.ostov
    ostov add lab.ostov today.tsv --changes changes.csv
  See where a batch would fall:
    ostov add lab.ostov today.tsv --dry-run";

pub const FORGET: &str = "\
Examples:
  Name each cut as it was made:
    ostov forget lab.ostov -k 3
    ostov forget lab.ostov -t 4,7 --min-cluster-size 2";

pub const COMPLETIONS: &str = "\
Examples:
  ostov completions bash > ~/.local/share/bash-completion/completions/ostov
  ostov completions fish > ~/.config/fish/completions/ostov.fish";

pub const MAN: &str = "\
Examples:
  ostov man ~/.local/share/man/man1
  man ostov-cluster";
