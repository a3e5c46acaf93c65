//! Seeded property tests of the readers. `OSTOV_FUZZ_ROUNDS` makes them longer.

use crate::run::{edges, tree};

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

fn rounds() -> usize {
    std::env::var("OSTOV_FUZZ_ROUNDS").map_or(40, |rounds| rounds.parse().unwrap())
}

#[test]
fn damaged_text_never_crashes() {
    let samples = [
        ("id,x,y\na,0,0\nb,3,4\nc,3,4.5\n", ""),
        ("2 2\na 1,5 2\nb 3 4\n", "--skip-invalid --standardize"),
        ("from,to,w\na,b,1\nb,c,2\n", ""),
        ("3 2\n1 2 1\n2 3 2\n", "--kind edges"),
        (",a,b,c\na,0,1,2\nb,1,0,3\nc,2,3,0\n", "--kind matrix"),
        ("3\na\nb 1\nc 2\n 3\n", ""),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 3\n", ""),
        ("%%MatrixMarket matrix array real symmetric\n2 2\n0\n1\n0\n", ""),
        ("c\np sp 2 1\na 1 2 3\n", ""),
        ("#FPS1\n#num_bits=9\n0301\ta\n0d00\tb\n", "--metric hamming"),
        (">a\nAC\nG\n>b\nACT\n", "--metric snps"),
        ("FILE\tl1\tl2\na\t1\tLNF\nb\tINF-2\t3\n", "--metric alleles"),
        ("id,u,v\na,red,1\nb,red,2\n", "--metric mismatches"),
        ("id,s\na,\"x\"\nb,y\n", "--kind strings"),
    ];
    let marks = [
        "",
        "\"",
        ",",
        "\n",
        "\r",
        "#",
        "# ",
        " ",
        "\t",
        ";",
        "é",
        "\u{feff}",
        "-",
        "0",
        "\0",
        ">",
        "nan",
        "1e999",
        "4294967296",
        "18446744073709551615",
    ];
    let mut random = Random(1);
    for (sample, flags) in samples {
        for _ in 0..rounds() {
            let mut pieces: Vec<_> = sample.split_inclusive(|_| true).collect();
            pieces.truncate(1 + random.below(3 * pieces.len()));
            for _ in 0..=random.below(4) {
                let place = random.below(pieces.len());
                pieces[place] = random.pick(&marks);
            }
            let outcome = tree(pieces.concat(), flags);
            assert!(matches!(outcome.status, Some(0 | 1)), "{:?}: {outcome:?}", pieces.concat());
        }
    }
}

#[test]
fn damaged_binary_files_never_crash() {
    use crate::parquet::{Column, file};
    let columns = [("id", Column::Text(&["a", "b"])), ("e", Column::Lists(&[&[1.0], &[2.0]]))];
    let array = crate::npy::npy("|u1", "True", "(3, 3)", &[0, 1, 2, 1, 0, 3, 2, 3, 0]);
    let mut random = Random(2);
    for (sample, flags) in
        [(&file(&columns, 2), ""), (&array, "--kind matrix"), (&array, "--kind edges")]
    {
        for _ in 0..rounds() {
            let mut bytes = sample.clone();
            for _ in 0..=random.below(3) {
                bytes[random.below(sample.len())] = random.below(256) as u8;
            }
            let outcome = tree(&bytes, flags);
            assert!(matches!(outcome.status, Some(0 | 1)), "{bytes:?}: {outcome:?}");
        }
    }
}

#[test]
fn any_mix_of_dialects_gives_the_same_tree() {
    let samples = [
        ("id,x,y\na,0.5,0\nb,3.5,4\nc,3.5,4.5\n", ""),
        ("from,to,cost\na,b,5.0\nb,c,0.5\n", ""),
        ("item,a,b,c\na,0,5.0,9\nb,5.0,0,0.5\nc,9,0.5,0\n", ""),
    ];
    let mut random = Random(3);
    for (sample, flags) in samples {
        for _ in 0..rounds() {
            let delimiter = random.pick(&[",", ";", "\t", "|", "  "]);
            let decimal = random.pick(&[".", ","]);
            let quote = if decimal == delimiter { "\"" } else { random.pick(&["", "\""]) };
            let trailing = random.pick(&["", delimiter]);
            let mut text = random.pick(&["", "\u{feff}"]).to_owned();
            text += random.pick(&["", "", "Survey\n\n", "# a \"remark\n"]);
            for line in sample.lines() {
                let write = |cell: &str| format!("{quote}{}{quote}", cell.replace('.', decimal));
                text += &line.split(',').map(write).collect::<Vec<_>>().join(delimiter);
                text += trailing;
                text += random.pick(&["\n", "\r\n", "\r", "\n\n", "\n# note\n"]);
            }
            println!("{text:?}");
            tree(text, flags).prints(&edges("b,c,0.5 a,b,5.0"));
        }
    }
}
