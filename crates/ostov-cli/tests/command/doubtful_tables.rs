//! Tables that are easily misread.

use crate::run::{cluster, edges, tree};

const NAMED: &str = "b,c,0.5 a,b,5.0";
const NUMBERED: &str = "1,2,0.5 0,1,5.0";

#[test]
fn a_lone_column_of_codes_is_compared_by_letter() {
    for (header, flags) in [
        (",seq", "mismatches"),
        (",seq", "mismatches --header"),
        (",0", "levenshtein"),
        ("id,barcode", "mismatches --columns barcode"),
    ] {
        tree(format!("{header}\na,ACGT\nb,ACGA\nc,TTTT\n"), &format!("--metric {flags}"))
            .prints(&edges("a,b,1.0 a,c,3.0"));
    }
    tree("id,fp\na,0110\nb,0100\n", "--metric jaccard").prints(&edges("a,b,0.5"));
    for table in ["ACGT\t10\nACGA\t3\n", "ACGT\t1\nACGA\t3\n", "id,colour\na,red\nb,blue\n"] {
        tree(table, "--metric mismatches").fails(1, "--kind strings");
        tree(table, "--metric mismatches --kind points").says("total weight 1.0");
    }
    tree("name,n\nAnn,10\nAnna,3\n", "--metric levenshtein").fails(1, "--columns");
}

#[test]
fn a_category_that_starts_blank_is_not_dropped() {
    let table = format!("id,a,b,c\n{}", "r,x,y,\n".repeat(1500));
    tree(&table, "--metric mismatches").says("Left out as text, ids or blank: c");
    tree(table + "r,x,y,z\n", "--metric mismatches").fails(1, "column c starts with blanks");
}

#[test]
fn quoted_lines_do_not_hide_the_delimiter() {
    let text = |end: &str| format!("\"a; b\nc; \"\"d\"\"\ne; {end}\"");
    let rows = format!("a,{},0\nb,{},4\n", text("f"), text("g"));
    tree(format!("id,text,x\n{rows}"), "").prints(&edges("a,b,4.0"));
    tree(format!("id,text,x\n{rows}"), "--metric levenshtein").prints(&edges("a,b,1.0"));
    tree(
        format!("id,text,x\n\n{}", rows.repeat(200).replacen("a; b", "a\nb", 1)),
        "--kind strings",
    )
    .says("Read 400 items");
    let column = format!("{}\n{}\n", text("f"), text("g"));
    tree(&column, "--kind strings").fails(1, "spans lines");
    tree(&column, "--kind strings --no-header").prints(&edges("0,1,1.0"));
}

#[test]
fn a_table_of_strings_is_not_read_as_lines() {
    let table = "Title\nid,text\n1,a\n2,ab\n";
    tree(table, "--kind strings").fails(1, "--delimiter ','");
    tree(table, "--kind strings --delimiter ,").prints(&edges("1,2,1.0"));
    let quoted = "\"Acme, Inc\"\nAcme Inc\n";
    tree(quoted, "--kind strings").prints(&edges("0,1,1.0")).says("from \"Acme, Inc\" on");
    tree(quoted, "--kind strings --delimiter none").prints(&edges("0,1,3.0"));
    for heading in ["surname", "\"name\"", "0", "\"x\""] {
        tree(format!("{heading}\nSmith\nSmyth\n"), "--kind strings").fails(1, "--header or");
    }
}

#[test]
fn a_row_of_bare_delimiters_can_keep_its_place() {
    let table = "x,y\n0,0\n,\n1,1\n9,9\n,\n";
    cluster(table, "-k 2 --skip-invalid").prints("id,cluster\n0,0\n1,\n2,0\n3,1\n");
    cluster(table, "-k 2").fails(1, "--skip-invalid, or drop it with --skip-lines 3");
    cluster(table, "-k 2 --skip-lines 3").prints("id,cluster\n0,0\n1,0\n2,1\n");
    let long = format!("x,y\n{}{}3,4\n", "0,0\n".repeat(1000), ",\n".repeat(600_000));
    tree(long, "--skip-invalid").says("Skipped 600000 rows");
}

#[test]
fn an_index_is_known_by_many_names() {
    let table = |name: &str| format!("{name},x\n70,0\n8,4\n");
    for name in ["OBJECTID", "FID", "geonameid", "userid", "row_nr", "row_number", "...1"] {
        tree(table(name), "").prints(&edges("70,8,4.0"));
    }
    for name in ["humid", "acid", "centroid", "rows"] {
        tree(table(name), "").says("2 columns");
    }
    let rows: String = (0..12).map(|row| format!("{},0.5\n", row * 7 % 12)).collect();
    tree(format!("X,y\n{rows}"), "").says("add --id X");
}

#[test]
fn data_in_disguise_is_not_passed_over() {
    for (table, message) in [
        ("name,x,w\na,1.8,80kg\nb,1.6,55kg\n", "\"80kg\" is a number with a unit"),
        ("n,e\n7,\"[0.1, 0.2]\"\n9,\"[0.3, 0.4]\"\n", "Parquet"),
        ("name,x,w\na,1.8,USD 80\nb,1.6,USD 5\n", "\"USD 80\" is a number with a unit"),
        ("name,x,w\na,1.8,R$80\nb,1.6,R$ 5\n", "\"R$80\" is a number with a unit"),
        ("x,w\n1,np.float64(0.5)\n2,np.float64(7.0)\n", "is a number in brackets"),
        ("x,c_a,c_b\n1,True,False\n2,False,True\n", "c_a, c_b hold true and false"),
        ("x,born_in_FR,born_in_US\n1,True,False\n2,False,True\n", "hold true and false"),
        ("k,a\nx,1\ny,3\nAll,4\n", "line 4 looks like a row of totals"),
        ("text,x,y\nfoo,1,2\nbar,5,6\n# of x,,4\n", "line 4 could be a comment or a row"),
    ] {
        tree(table, "").fails(1, message);
    }
}

#[test]
fn booleans_are_data_when_named() {
    let table = "x,new\n0,True\n4,False\n";
    tree(table, "--metric manhattan").prints(&edges("0,1,4.0"));
    tree("x,has_a,has_b\n0,True,False\n4,False,False\n", "").prints(&edges("0,1,4.0"));
    tree(table, "--columns x,new --exclude new").fails(1, "--exclude leaves out new");
    tree(table, "--metric manhattan --columns x,new").prints(&edges("0,1,5.0"));
    tree("id,a,b\np,yes,1\nq,no,1\n", "--metric jaccard").fails(1, "\"yes\" is a bit in words");
}

#[test]
fn classes_and_codes_are_not_coordinates_unasked() {
    for (name, cell) in [("label", "7"), ("target", "7"), ("cluster_t0.5", "7"), ("zip", "01234")] {
        let table = format!("id,x,{name}\na,0,{cell}\nb,5,0\nc,5.5,90\n");
        tree(&table, "").fails(1, &format!("--exclude {name}"));
        tree(&table, &format!("--exclude {name}")).prints(&edges(NAMED));
        tree(&table, &format!("--columns x,{name}")).says("2 columns");
    }
    tree("x,target\n0,0.5\n3,4.5\n", "").prints(&edges("0,1,5.0"));
    tree("x,y\n0,0\n", "--exclude z").fails(1, "--exclude z: no such column");
    tree("note,town\nx,Faro\ny,Fafe\n", "--kind strings --exclude note").prints(&edges("0,1,2.0"));
}

#[test]
fn a_class_is_no_bit_or_category_unasked() {
    for metric in ["jaccard", "hamming"] {
        tree("a,b,label\n0,1,1\n1,1,0\n", &format!("--metric {metric}"))
            .fails(1, "--exclude label");
    }
}

#[test]
fn what_only_resembles_classes_codes_or_amounts_is_read() {
    for table in [
        "gene,cluster0,cluster1\na,0,0\nb,3,4\n",
        "name,x,y\na,000,010\nb,003,014\n",
        "name,x,y,active,paid\na,0,0,True,False\nb,3,4,False,False\n",
        "name,x,y,has_cat,has_dog\na,0,0,True,True\nb,3,4,False,True\n",
        "name,x,y,term,part\na,0,0,theta[1],CAD1\nb,3,4,theta[2],EUR-2\n",
    ] {
        tree(table, "").prints(&edges("a,b,5.0"));
    }
    for header in ["X,y", "X,Z", "n,value"] {
        tree(format!("{header}\n1,0\n2,0\n3,0\n"), "").prints(&edges("0,1,1.0 1,2,1.0"));
    }
    tree("x,y\n0,0\n", "--exclude x,y").fails(1, "--exclude leaves no column");
}

#[test]
fn a_counter_is_no_coordinate_beside_another_id() {
    let table = "name,No.,x\na,1,0\nb,2,5\nc,3,5.5\n";
    for flags in ["", "--id name"] {
        tree(table, flags).fails(1, "column No. counts the rows");
    }
    tree(table, "--exclude No.").prints(&edges(NAMED));
    let rows: String = (1..=12).map(|rank| format!("{rank},c{rank},0.5\n")).collect();
    for flags in ["", "--id country"] {
        tree(format!("my rank,country,x\n{rows}"), flags).fails(1, "--exclude 'my rank'");
    }
}

#[test]
fn plink_names_the_individual_after_the_family() {
    for header in ["FID IID PC1", "#FID IID PC1"] {
        tree(format!("{header}\n1 70 0\n1 8 4\n"), "").prints(&edges("70,8,4.0"));
    }
    let bare: String = (100..112).map(|id| format!("{id} {id} 0.5\n")).collect();
    tree(&bare, "--id 1").fails(1, "column 2 repeats the ids");
    tree(&bare, "--id 1 --exclude 2").says("total weight 0.0");
}

#[test]
fn every_level_of_an_index_is_kept_out_of_the_data() {
    tree(",,x,y\n7,0,0,0\n8,50,3,4\n", "").prints(&edges("7,8,5.0"));
    tree(",X,x\n1,1,0\n2,2,5\n3,3,7\n", "").fails(1, "add --id X");
    tree("X,Y\n1,0\n2,0\n3,0\n", "").prints(&edges("0,1,1.0 1,2,1.0"));
}

#[test]
fn a_point_between_semicolons_may_mark_thousands() {
    let table = "x;y\n1.234;0\n987;0\n";
    tree(table, "").fails(1, "line 2: the point in 1.234");
    tree(table, "--decimal comma").prints(&edges("0,1,247.0"));
    tree("x;y\n1.250;7\n2.750;7\n", "").prints(&edges("0,1,1.5"));
}

#[test]
fn other_formats_are_refused_by_name() {
    for (text, format) in [
        ("@r1\nACGT\n+\nIIII\n", "FASTQ"),
        ("CLUSTAL W\n\na ACGT\nb ACGA\n", "a Clustal alignment"),
        ("2 4\na ACGT\nb ACGA\n", "a PHYLIP alignment"),
        ("% a note\n@RELATION x\n@data\n1,2\n", "ARFF"),
        ("1 1:0.5 2:0.3\n0 1:0.1 7:0.9\n", "LIBSVM"),
        ("[[0, 0],\n [3, 4]]\n", "JSON"),
    ] {
        for flags in ["", "--kind strings"] {
            tree(text, flags).fails(1, &format!("seems to be {format}"));
        }
        tree(text, "--kind strings --delimiter none --no-header").says("strings, one a line");
    }
    tree("a 10:30 11:45\nb 09:15 12:00\n", "--kind strings").says("2 strings");
    tree("2 9\nab cats\nac dogs\n", "--kind strings").says("3 strings");
}

#[test]
fn dates_and_addresses_are_text() {
    for text in ["05.01.2024", "10.0.0.1"] {
        tree(format!("at;x\n{text};0\n{text};5\n{text};5,5\n"), "").prints(&edges(NUMBERED));
    }
    tree("x;y\n1.234.567;0\n2.345.678;5\n", "").fails(1, "--decimal");
}

#[test]
fn row_names_need_no_quotes() {
    tree("x y\na 0 0\nb 3 4\nc 3 4.5\n", "").prints(&edges(NAMED));
    tree("x y\n1 0 0\n2 3 4\n3 3 4.5\n", "").prints(&edges("2,3,0.5 1,2,5.0"));
    tree("x y\n7 0 0\n2 3 4\n5 3 4.5\n", "").fails(1, "line 2 has 3 cells");
}

#[test]
fn a_batch_is_read_as_a_fresh_run_would_read_it() {
    let add = |saved: &str, flags: &str, batch: &str| {
        let folder = crate::run::Folder::with(saved);
        assert_eq!(
            folder.run(&format!("cluster in.csv -t 0 --save s.ostov {flags}")).status,
            Some(0)
        );
        std::fs::write(folder.path("new.csv"), batch).unwrap();
        folder.run("add s.ostov new.csv")
    };
    let (points, wider) = ("id,x\na,1\nb,5\n", "id,x,y\nc,5,9\n");
    add(points, "", wider).fails(1, "column \"y\" too many");
    add(points, "--columns x", wider).prints("id,cluster\na,0\nb,1\nc,1\n");
    let codes = "id,code,kind\na,01,u\nb,A,v\n";
    add(codes, "--metric mismatches", "id,code,kind\nc,01,u\n")
        .prints("id,cluster\na,0\nb,1\nc,0\n");
    let numbers = "id,code,kind\na,01,u\nb,02,v\n";
    add(numbers, "--metric mismatches", "id,code,kind\nc,01,u\n")
        .prints("id,cluster\na,0\nb,1\nc,0\n");
}
