//! Edge lists and matrices that are easily misread.

use crate::parquet::{Column, file};
use crate::run::{edges, scores, tree};

const EDGES_OR_POINTS: &str = "--kind edges or --kind points";

#[test]
fn numbered_measurements_are_not_the_ends_of_edges() {
    tree(",sample1,sample2,sample3\ng,1,2,3\nh,4,6,3\n", "").prints(&edges("g,h,5.0"));
    tree("item1,item2,item3,score\n1,1,1,3\n4,1,1,7\n", "").prints(&edges("0,1,5.0"));
    for flags in ["", "--columns sample1,sample2"] {
        tree("id,sample1,sample2\n7,1.5,2.5\n9,4.5,6.5\n", flags).prints(&edges("7,9,5.0"));
    }
    tree("sample1,sample2,snps\na,b,3\n", "").prints(&edges("a,b,3.0"));
}

#[test]
fn an_id_is_no_weight() {
    tree("id,source,target\n1,a,b\n2,b,c\n", "").fails(1, "with --columns");
    tree("id,source,target\n1,a,b\n", "--columns source,target").prints(&edges("a,b,1.0"));
}

#[test]
fn tables_that_could_be_edges_or_points_need_the_kind() {
    for table in [
        "item1,item2\n1,5\n2,5\n",
        "id,node1,node2\n1,4,5\n2,5,6\n",
        "from,to,length\n0.5,1.5,1\n2.5,4.5,2\n",
        "i,j,d\n0,1,0.5\n0,2,0.25\n",
        ",u,v,w\n0,0,1,5\n1,1,2,7\n",
        "i,j,km\n0,1,5\n1,2,7\n",
        "x,y,from,to,length\n0.5,1.5,10,20,3\n3.5,5.5,20,35,4\n",
        "hole,from,to,length\nh1,0,2,2\nh1,2,5,3\n",
        "source,target,km,minutes\n1,2,5,7\n2,3,4,6\n",
        ",Var1,Var2,value\n1,1,1,0\n2,2,1,0.5\n",
        "level_0,level_1,0\n0,0,0\n0,1,0.5\n",
        "a.fa b.fa 98.5 900 1000\na.fa c.fa 80.5 500 1000\nb.fa c.fa 81.5 520 990\n",
        "q s 99.1 100 1 0 1 100 1 100 1e-50 180\nr t 90.1 100 1 0 1 100 1 100 1e-40 150\n",
        "gene,drug,p\ng1,d1,0.5\ng2,d1,0.25\ng2,d2,0.75\n",
    ] {
        println!("{table:?}");
        tree(table, "").fails(1, EDGES_OR_POINTS);
    }
    let mixed = "x,y,from,to,length\n0,0,10,20,3\n3,4,20,35,4\n";
    tree(mixed, "--exclude from,to,length").prints(&edges("0,1,5.0"));
    for flags in ["--exclude x,y", "--kind edges", "--columns from,to,length"] {
        tree(mixed, flags).prints(&edges("10,20,3.0 20,35,4.0"));
    }
    tree("from,to,lanes,length\n1,2,4,7\n", "").prints(&edges("1,2,7.0"));
    tree("name,boss,x,y\na,b,0,0\nb,c,3,4\n", "").prints(&edges("a,b,5.0"));
    tree("qseqid,sseqid,evalue\nq,s,0.5\n", "").prints(&edges("q,s,0.5"));
    tree("u,v,w\n0.5,1,2\n3.5,5,2\n", "").prints(&edges("0,1,5.0"));
    tree("name,team,age\na,x,1\nb,x,2\nc,y,4\n", "").prints(&edges("a,b,1.0 b,c,2.0"));
}

#[test]
fn a_chance_likeness_does_not_put_the_kind_in_doubt() {
    for points in [
        "town,state,x,y\nAlbany,Delaware,0,0\nDelaware,Ohio,3,4\nSalem,Ohio,5,5\nSalem,Utah,7,7\n",
        "name,from,to,x,y\na,1990,1995,0.5,1\nb,1991,1999,3,4\n",
        "station,from,to,heat,rain\na,May,June,0.5,1\nb,May,July,3,4\n",
    ] {
        tree(points, "").says("items with");
    }
    for list in ["from,to,length\n1,2,1\n2,3,1\n", "from,to,length,lat,lon\n1,2,1,0,0\n2,3,1,5,5\n"]
    {
        tree(list, "").prints(&edges("1,2,1.0 2,3,1.0"));
    }
    tree("source,target,weight\n007,7,1\n1.10,NA,2\n", "").prints(&edges("007,7,1.0 1.10,NA,2.0"));
    let counted = "3 2\nalice robert\nrobert carol\n";
    tree(counted, "--kind edges").fails(1, "--no-header or --skip-lines 1");
}

#[test]
fn the_weight_has_the_sense_that_the_flag_gives() {
    for name in ["score", "cosine_similarity"] {
        let both = format!("source,target,distance,{name}\na,b,0.25,0.75\n");
        tree(&both, "--similarity").prints(&scores("a,b,0.75"));
        tree(&both, "").prints(&edges("a,b,0.25"));
    }
    for name in ["cosine_similarity", "score", "combined_score", "ANI", "correlation"] {
        let list = format!("source,target,{name}\na,b,1\n");
        tree(&list, "").fails(1, "add --similarity");
        tree(&list, &format!("--columns source,target,{name}")).prints(&edges("a,b,1.0"));
    }
    for name in ["dist", "snp_distance", "dissimilarity"] {
        let list = format!("from,to,{name}\na,b,2\n");
        tree(&list, "").prints(&edges("a,b,2.0"));
        tree(&list, "--similarity").fails(1, "leave out --similarity");
        tree(&list, &format!("--similarity --columns from,to,{name}")).prints(&scores("a,b,2.0"));
    }
}

#[test]
fn ids_that_went_through_floats_are_not_split_in_two() {
    tree("source,target,weight\n1,2.0,5\n2,3.0,6\n", "").fails(1, "id 2 is also written as 2.0");
    let late = format!("source,target,weight\n{}3,2.0,1\n", "1,2,5\n".repeat(2000));
    tree(late, "").fails(1, "id 2.0 is also written as 2,");
    tree("from,to\n100000,1\n1,1e+05\n", "").fails(1, "1e+05 is also written as 100000");
    tree("from,to\n1,1.0\n1.0,1.1\n", "--kind edges").prints(&edges("1,1.0,1.0 1.0,1.1,1.0"));
    tree("from,to\n+351,351\n", "").says("1 edge on 2 items");
    tree("from,to\n07,7.0\n", "").prints(&edges("07,7.0,1.0"));
    tree("source,target,weight\n1.0,2.0,5\n", "").prints(&edges("1.0,2.0,5.0"));
}

#[test]
fn numeric_names_are_not_taken_for_a_triangles_values() {
    for flags in ["--kind matrix", "--kind matrix --similarity"] {
        for header in ["101,102,103", "103,102,101", "0,1,2"] {
            tree(format!("{header}\n,.9,.2\n,,.5\n,,\n"), flags).fails(1, "--header");
        }
        tree("1,,,\n2,.9,,\n3,.2,.5,\n", flags).fails(1, "the first column could hold names");
    }
    tree("7,8,9\n,.9,.2\n,,.5\n,,\n", "--kind matrix --similarity --header")
        .prints(&scores("7,8,0.9 8,9,0.5"));
}

#[test]
fn a_bare_triangle_may_lack_its_diagonal() {
    let padded = [",,\n.9,,\n.2,.5,\n", ",.9,.2\n,,.5\n,,\n"];
    for triangle in padded {
        tree(triangle, "--kind matrix --similarity").prints(&scores("0,1,0.9 1,2,0.5"));
        tree(format!("a,b,c\n{triangle}"), "--kind matrix --similarity")
            .prints(&scores("a,b,0.9 b,c,0.5"));
    }
    tree(",,\n1,,\n0,1,\n", "--kind matrix --similarity").prints(&scores("0,1,1.0 1,2,1.0"));
    let ragged = [".9\n.2 .5\n", ".9 .2\n.5\n"];
    for triangle in ragged {
        tree(triangle, "--kind matrix --similarity").fails(1, "no diagonal of equal, highest");
    }
    for triangle in padded.into_iter().chain(ragged) {
        tree(triangle, "--kind matrix").prints(&edges("0,2,0.2 1,2,0.5"));
    }
    tree("1\n.4 1\n.6 .7 1\n", "--kind matrix").fails(1, "add --similarity");
    tree("0\n.4 0\n.6 .7 .1\n", "--kind matrix").fails(1, "from itself");
}

#[test]
fn a_whole_first_cell_need_not_be_a_count() {
    tree("100\n40 100\n60 70 100\n", "--kind matrix --similarity")
        .prints(&scores("1,2,70.0 0,2,60.0"));
    tree("4\n5 3\n", "--kind matrix").fails(1, "add --no-header");
    tree("4\n5 3\n", "--kind matrix --no-header").fails(1, "add --no-id");
    tree("4\n5 3\n", "--kind matrix --no-header --no-id").prints(&edges("1,2,3.0 0,1,4.0"));
}

#[test]
fn a_matrix_with_numbers_for_names_is_not_read_as_points() {
    for matrix in
        ["9,4,7\n0,.1,.2\n.1,0,.3\n.2,.3,0\n", ",9,4,7\n9,0,.1,.2\n4,.1,0,.3\n7,.2,.3,0\n"]
    {
        tree(matrix, "").fails(1, "--kind matrix --header or --kind points");
        tree(matrix, "--kind matrix --header").prints(&edges("9,4,0.1 9,7,0.2"));
    }
}

#[test]
fn a_matrix_in_parquet_may_end_with_its_index() {
    let a = Column::Floats(&[Some(0.0), Some(0.5)]);
    let b = Column::Floats(&[Some(0.5), Some(0.0)]);
    let matrix = file(&[("a", a), ("b", b), ("sample", Column::Text(&["a", "b"]))], 1);
    tree(matrix, "").prints(&edges("a,b,0.5"));
}

#[test]
fn a_bare_square_of_scores_or_a_triangle_in_zeros_is_not_read_as_points() {
    let correlations = "1,.9,-.1\n.9,1,.2\n-.1,.2,1\n";
    for matrix in [correlations, "0,1.5,4,2\n0,0,2,7\n0,0,0,3\n0,0,0,0\n"] {
        tree(matrix, "").fails(1, "--kind matrix or --kind points");
        tree(matrix, "--kind points").says("items with");
    }
    tree(correlations, "--kind matrix --similarity").prints(&scores("0,1,0.9 1,2,0.2"));
    tree("1,0,0\n0,1,0\n0,0,1\n", "").says("Read 3 items");
}

#[test]
fn a_length_beside_a_score_is_not_the_weight() {
    for name in ["identity", "fident", "jaccard_index", "Identity (%)"] {
        let hits = format!("query,reference,{name},length\na,b,99,1500\n");
        tree(&hits, "").fails(1, "add --similarity");
        tree(&hits, "--similarity").prints(&scores("a,b,99.0"));
    }
    for names in ["cosine,jaccard,length", "lod,p_corr,length", "lod,p_corr,n"] {
        for flags in ["--kind edges", "--kind edges --similarity"] {
            tree(format!("from,to,{names}\na,b,0.5,0.2,7\n"), flags)
                .fails(1, "weight with --columns");
        }
    }
    for table in ["from,to,1-jaccard\na,b,7\n", "from,to,length,confidence\na,b,7,high\n"] {
        tree(table, "").prints(&edges("a,b,7.0"));
    }
}
