//! Runs the real binary. One test program, because each takes time to link.

mod adding;
mod append;
mod combinations;
mod cuts;
mod damage;
mod doubtful_pairs;
mod doubtful_tables;
mod edges;
mod headers;
mod insight;
mod items;
mod manual;
mod matrices;
mod methods;
mod npy;
#[cfg(unix)]
mod output;
mod parquet;
mod run;
mod saving;
mod tables;
mod text;
mod usage;
