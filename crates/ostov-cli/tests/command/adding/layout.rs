//! A batch is read as the first part was, or refused.

use super::{POINTS, check, saved};

/// In the two texts, `/` ends a line.
#[track_caller]
fn refuses(first: &str, flags: &str, batch: &str, message: &str) {
    let folder =
        saved(&first.replace('/', "\n"), &format!("-t 0.5 {flags}"), &batch.replace('/', "\n"));
    let before = folder.bytes("s.ostov");
    folder.run("add s.ostov new.csv").fails(1, message);
    assert_eq!(folder.bytes("s.ostov"), before);
}

#[track_caller]
fn appends(header: &str, first: &str, batch: &str, flags: &str) {
    let first = format!("{header}{first}");
    check(&first, &format!("{header}{batch}"), &format!("{first}{batch}"), flags);
}

#[test]
fn distances_to_known_items_are_not_edges() {
    for batch in ["id,a,b/c,7,9/d,3,4/", ",a,b/c,7,9/", "new,a,c/c,7,0/"] {
        refuses(",a,b/a,0,2/b,2,0/", "", batch, "an edge list or a square matrix");
    }
    refuses("from,to,weight/1,2,5/", "", "id,1,2/3,7,9/", "an edge list or a square matrix");
}

#[test]
fn edges_keep_their_columns() {
    let weighted = "source,target,weight/a,b,5/";
    refuses(weighted, "", "source,target/b,c/", "the saved edges use column weight");
    refuses(weighted, "", "1,2/2,3/3,4/", "no weights");
    refuses(",a,b/a,0,2/b,2,0/", "", "source,target/b,c/", "no weights");
    refuses("source,target/a,b/", "", weighted, "have weights");
    let pattern = "%%MatrixMarket matrix coordinate pattern general/3 3 1/2 3/";
    refuses("from,to,weight/1,2,5/", "", pattern, "no weights");
    let pattern = pattern.replace('/', "\n");
    saved(&pattern, "-t 1", &pattern).run("add s.ostov new.csv").says("Added 0 items");
    refuses("weight,source,target/5,1,2/", "", "7,2,3/", "not laid out as");
    refuses("1,2,5/", "--kind edges", "w,a,b/7,2,3/", "not laid out as");
    let first = "id_l,id_r,match_probability,match_weight/a,b,0.9,3/";
    refuses(first, "--similarity", "id_l,id_r,match_weight/b,c,4/", "column match_probability");
    check("a,b,w\n1,2,5\n", "w,a,b\n7,2,3\n", "a,b,w\n1,2,5\n2,3,7\n", "--kind edges");
}

#[test]
fn datasets_are_in_every_batch_or_none() {
    let with = "source_dataset_l,id_l,source_dataset_r,id_r,distance/x,1,y,1,2/";
    let without = "id_l,id_r,distance/1,2,3/";
    refuses(with, "", without, "had them and these do not");
    refuses(without, "", with, "had none");
}

#[test]
fn no_other_output_replaces_a_saved_file() {
    let folder = saved(POINTS, "-t 2", "");
    let before = folder.bytes("s.ostov");
    folder.write("renamed.csv", &before);
    for flags in ["--summary s.ostov", "--summary new.ostov", "-o renamed.csv"] {
        folder.run(&format!("cluster in.csv -t 2 {flags}")).fails(1, "cannot replace a saved file");
    }
    assert!(folder.bytes("s.ostov") == before && folder.bytes("renamed.csv") == before);
}

#[test]
fn no_header_is_guessed_where_there_was_none() {
    let flags = "--metric mismatches --no-header";
    refuses("s1,a,u/s2,a,u/s3,b,v/", flags, "s4,c,w/s5,d,x/s6,d,x/", "--no-header");
    refuses("s1,a,u/s2,a,u/s3,b,v/", flags, "key,c,w/s5,d,x/s6,d,x/", "had no header");
    let folder = saved("s1,a,u\ns2,a,u\n", &format!("-t 0 {flags}"), "s4,c,w\ns5,d,x\ns6,d,x\n");
    folder.run("add s.ostov new.csv --no-header").says("Added 3 items");
}

#[test]
fn a_column_of_numbers_stays_one() {
    let (first, flags) = ("id,a,b/p,1,u/q,2,u/", "--metric mismatches");
    refuses(first, flags, "id,a,b/r,NA,u/", "marks a missing value");
    refuses(first, flags, "id,a,b/r,01,u/s,x,u/", "\"x\" is not a number");
    let folder = saved("id,a,b\np,1,u\n", &format!("-t 0 {flags}"), "id,a,b\nr,1.0,u\n");
    folder.run("add s.ostov new.csv --columns b,a").prints("id,cluster\np,0\nr,0\n");
}

#[test]
fn positions_last_where_there_is_no_header() {
    appends("", "g0,p0,1,1\ng1,p1,2,3\n", "g2,p2,5,5\n", "--id 2");
    appends("", "70,1,1\n80,2,3\n", "90,5,5\n", "--id 1");
    refuses("g0,p0,1,1/g1,p1,2,3/", "--id 2", "5,p2,x,5/", "from columns 3, 4");
}

#[test]
fn a_column_of_bit_strings_is_saved_and_added_to() {
    appends("id,fp\n", "a,0110\nb,0111\n", "c,0011\n", "--metric jaccard");
    appends("id,n,fp\n", "a,10,0110\nb,11,0111\n", "c,10,0011\n", "--metric dice --columns fp");
    refuses("id,fp/a,0110/b,0111/", "--metric jaccard", "id,fp/c,011/", "3 columns, where 4");
}

#[test]
fn the_decimal_mark_is_kept() {
    appends("id;x\n", "a;1,5\nb;2.000\n", "c;3.000\n", "--decimal comma");
}

#[test]
fn an_id_that_went_through_floats_is_refused() {
    let (whole, float) = ("source,target,weight/2,3,1/", "source,target,weight/3.0,4.0,1/");
    refuses(whole, "", float, "the id 3.0 is saved as 3,");
    refuses(float, "", whole, "the id 3 is saved as 3.0,");
}

#[test]
fn fingerprints_keep_their_length() {
    refuses(
        "#num_bits=12/0f01\ta/",
        "",
        "#num_bits=16/0ff1\tb/",
        "16 bits, but the saved ones have 12",
    );
}

#[test]
fn edges_that_were_not_saved_from_a_table_take_no_guessed_columns() {
    // As with a file from Python, nothing says which columns the weights were in.
    let (matrix, flags) = (",1,2/1,1,0.5/2,0.5,1/", "--kind matrix --header --similarity");
    let splink = "id_l,id_r,match_probability,match_weight/2,3,0.9,3/";
    for batch in [splink, "w,a,b/7,2,3/", "7,2,3/", "0.5,2,3/"] {
        refuses(matrix, flags, batch, "does not say which columns");
    }
    for (batch, more) in [
        (splink, "--columns id_l,id_r,match_probability"),
        (splink, "--exclude match_weight"),
        ("score,source,target/0.9,2,3/", ""),
        ("2,3,0.9/", ""),
        ("2,3,1/", "--kind edges"),
    ] {
        let [matrix, batch] = [matrix, batch].map(|text| text.replace('/', "\n"));
        saved(&matrix, &format!("-t 0.8 {flags}"), &batch)
            .run(&format!("add s.ostov new.csv {more}"))
            .prints("id,cluster\n1,0\n2,1\n3,1\n");
    }
}

#[test]
fn an_excluded_column_stays_out() {
    appends("id,x,label\n", "a,0,7\nb,3,9\n", "c,5,1\n", "--exclude label");
    appends("", "a,0,7\nb,3,9\n", "c,5,1\n", "--exclude 3");
    appends("", "a,b,0.1,7\nb,c,0.5,3\n", "c,d,0.2,9\nd,e,9,1\n", "--kind edges --exclude 4");
    appends("source,target,weight\n", "a,b,7\n", "b,c,9\n", "--exclude weight");
    let (first, whole) = ("from,to,weight,x\na,b,1,7\n", "from,to,weight,x\na,b,1,7\nb,c,9,0\n");
    check(first, "b,c,9\n", whole, "--exclude x");
    saved(POINTS, "-t 2", POINTS).run("add s.ostov new.csv --exclude y").fails(1, "contradicts");
}
