//! Places, boxes, bits, categories, profiles, sequences and strings.

use crate::run::{cluster, edges, tree};

#[test]
fn places_are_found_by_name_in_either_order() {
    for (table, flags) in [
        ("lat,lon\n60,10\n60,11\n", ""),
        ("Longitude,height,Latitude\n10,5,60\n11,900,60\n", ""),
        ("ra,dec\n10,60\n11,60\n", ""),
        ("lon,lat\n10,60\n11,60\n", "--columns lon,lat"),
        ("x,y\n10,60\n11,60\n", ""),
        ("u,v\n10,60\n11,60\n", "--columns v,u"),
        ("60 10\n60 11\n", ""),
    ] {
        tree(table, &format!("--metric haversine {flags}")).says("total weight 55.597");
    }
    tree("lat,lon\n0,179.99\n0,-179.99\n", "--metric haversine --unit m").says("weight 2223.9");
    tree("a,b\n10,60\n11,60\n", "--metric haversine").fails(1, "in that order, with --columns");
    tree("lon,lat\n10,60\n11,200\n", "--metric haversine").fails(1, "line 3, column lat: 200");
}

#[test]
fn a_box_wraps() {
    cluster(".5\n99.5\n100\n-.25\n50\n", "--box 100 -t 1")
        .prints("id,cluster\n0,0\n1,0\n2,0\n3,0\n4,1\n");
    tree("1 2\n3 4\n", "--box 1,2,3").fails(1, "--box has 3 sides");
}

#[test]
fn bits_come_in_many_forms() {
    for (bits, flags) in [
        ("1 1 0 0\n1 0 1 1\n", ""),
        ("2 4\n1 1 0 0 \n1 0 1 1 \n", ""),
        ("1100\n1011\n", ""),
        ("a,b,c,d\nTrue,True,False,False\nTrue,False,True,True\n", ""),
        ("192\n176\n", "--packed"),
        ("#FPS1\n#num_bits=4\n03\t0\n0d\t1\n", ""),
    ] {
        tree(bits, &format!("--metric jaccard {flags}")).prints(&edges("0,1,0.75"));
        tree(bits, &format!("--metric mismatches {flags}")).prints(&edges("0,1,3.0"));
    }
}

#[test]
fn fps_has_a_metric_and_a_length_of_its_own() {
    let fps = "#FPS1\n#num_bits=12\n0300\tone\textra\n0d00\ttwo\n";
    tree(fps, "").prints(&edges("one,two,0.75"));
    tree(fps, "--metric hamming").prints(&edges("one,two,0.25"));
    tree(fps, "--standardize").fails(1, "--standardize does not apply to fingerprints");
    tree(fps.replace("0d00", "0d"), "").fails(1, "line 4 has 2 hex digits, not 4");
    tree(fps.replace("0d00", "0z00"), "").fails(1, "line 4 does not start with hex");
}

#[test]
fn a_tolerance_forgives_small_differences() {
    tree("9 9 9\n7 6 9\n", "--metric mismatches --tolerance 2").prints(&edges("0,1,1.0"));
}

#[test]
fn text_columns_are_categories() {
    let table = "id,colour,shape,size\na,red,round,1\nb,red,flat,1.0\nc,blue,flat,2\n";
    tree(table, "--metric mismatches").prints(&edges("a,b,1.0 b,c,2.0"));
    tree("red,round\nred,flat\nblue,round\n", "--metric hamming").prints(&edges("0,1,0.5 0,2,0.5"));
    tree(table.replace("blue", ""), "--metric hamming").fails(1, "line 4, column colour");
}

#[test]
fn allele_calls_are_read_as_callers_write_them() {
    tree("INF-7 PLOT3 1\n7 9 1\n8 9 1\n", "--metric alleles").prints(&edges("0,1,0.0 0,2,1.0"));
    tree("12ab 5f\n12cd 5f\n", "--metric alleles").prints(&edges("0,1,1.0"));
    for table in [
        "FILE\tl1\tl2\tl3\n10\t*7\tLNF\t1\n20\t7\t2\t3\n",
        "#Name\tST\tHC5\tcountry\tl1\tl2\tl3\n10\t4\t1\tPT\t7\t-\t1\n20\t5\t2\tES\t7\t2\t3\n",
    ] {
        tree(table, "--metric alleles").prints(&edges("10,20,1.0")).says("3 columns");
    }
    tree("A1 1 2\nA2 1 3\n", "--metric alleles").prints(&edges("A1,A2,1.0"));
    tree("id,l1\na,1\nb,oops\n", "--metric alleles").fails(1, "line 3, column l1: \"oops\"");
    tree("code,l1,l2\n5,1,1\n6,1,1\n7,1,2\n", "--metric alleles").fails(1, "add --id code");
}

#[test]
fn a_sample_with_too_few_calls_is_named() {
    tree("1 1\n2 2\n0 0\n", "--metric alleles").fails(1, "line 3 has calls at only 0 of 2");
    let table = "id,l1,l2\na,1,1\nb,2,2\nc,0,0\n";
    tree(table, "--metric alleles").fails(1, "line 4 (c)").says("--min-called");
    tree(table, "--metric alleles --min-called 0").prints(&edges("a,b,2.0"));
}

#[test]
fn very_wide_profiles_are_read_whole() {
    let loci: String = (0..60_000).map(|locus| format!("\tl{locus}")).collect();
    let row = |id: &str, last: u32| format!("{id}{}\t{last}\n", "\t1".repeat(59_999));
    tree(format!("FILE{loci}\n{}{}{}", row("a", 1), row("b", 1), row("c", 2)), "--metric alleles")
        .prints(&edges("a,b,0.0 a,c,1.0"))
        .says("60000 columns");
}

#[test]
fn fasta_is_read_for_snps_and_for_edits() {
    let fasta = ">a first\nACGT\nAC\n\n>b\nacgtn-\n>c\nTCGTAA\n";
    tree(fasta, "--metric snps").prints(&edges("a,b,0.0 b,c,1.0"));
    tree(fasta, "--metric levenshtein").prints(&edges("a,b,2.0 a,c,2.0"));
    tree(fasta, "").fails(1, "--metric snps");
    tree(format!("{fasta}>d\nA\n"), "--metric snps").fails(1, "line 9 (d) has length 1");
    tree(format!("{fasta}>d\n"), "--metric snps").fails(1, "sequence d has no letters");
    tree(format!("; a note\n{fasta}"), "--metric levenshtein").prints(&edges("a,b,2.0 a,c,2.0"));
    tree(">a\nACGU\n>b\nACUG\n", "--metric snps").fails(1, "sequence a seems to be RNA");
    tree(">a\nMEFL\n>b\nMEFI\n", "--metric snps").fails(1, "proteins");
}

#[test]
fn strings_come_from_lines_or_a_column() {
    tree("ACGT\nACGT\nACGTA\n", "--metric mismatches").fails(1, "line 3 has length 5");
    tree("ACGT\nACGT\nACGTA\n", "--metric levenshtein").prints(&edges("0,1,0.0 0,2,1.0"));
    for (strings, flags) in [
        ("São Paulo\nSao Paulo\n", ""),
        ("# \"a\n# \"b\n", ""),
        ("Li, An\nLi, Al\n", "--delimiter none"),
        ("town\nSão Paulo\n\"Sao Paulo\"\n", "--header"),
        ("town\nSão Paulo\nSao Paulo\n", "--columns town"),
        ("town,size\n\"Li, An\",1\n\"Li, Al\",1\n", "--columns town"),
    ] {
        tree(strings, &format!("--kind strings {flags}")).prints(&edges("0,1,1.0"));
    }
    tree("id,town\na,Faro\nb,Fafe\n", "--kind strings").prints(&edges("a,b,2.0"));
    tree("Li, An\nLi, Al\n", "--kind strings").fails(1, "--header or --no-header");
    tree("sequence\nAC\nAG\n", "--kind strings").fails(1, "--header or --no-header");
}

#[test]
fn every_short_code_is_one_cluster() {
    let letter = |code: usize, at: usize| ['A', 'C', 'G', 'T'][(code >> (2 * at)) & 3];
    let line = |code| (0..8).map(move |at| letter(code, at)).chain(['\n']);
    let codes: String = (0..1 << 16).flat_map(line).collect();
    cluster(codes, "--metric mismatches -t 1").says("1 cluster of size 65536");
}
