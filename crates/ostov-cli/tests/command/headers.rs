//! A first row is neither lost to the header nor made from it.

use crate::run::{edges, tree};

const SAY_WHICH: &str = "--header or --no-header";

#[test]
fn a_row_of_categories_is_a_header_only_if_something_shows_it() {
    let rows = "blue,flat\nblue,long\ngreen,flat\n".repeat(7);
    tree(format!("red,round\n{rows}"), "--metric hamming").fails(1, SAY_WHICH);
    tree(format!("red,round\n{rows}"), "--metric hamming --no-header").says("Read 22 items");
    for header in ["colour,outline", "V1,V2", "a,b", "0,1", "Hue,Outline", "petal_hue,leaf_form"] {
        tree(format!("{header}\n{rows}"), "--metric hamming").says("Read 21 items");
    }
    tree(format!("hue,cap\n{rows}{rows}"), "--metric hamming").says("Read 42 items");
    let wide = format!("hue,cap,gill,stalk,ring\n{}", "red,flat,free,thin,one\n".repeat(10));
    tree(wide, "--metric hamming").says("Read 10 items");
}

#[test]
fn an_index_of_numbers_beside_text_has_a_header() {
    tree(",hue,form\n0,red,flat\n1,red,long\n", "--metric hamming").prints(&edges("0,1,0.5"));
    tree("\"\",\"x\"\n\"1\",\"ann\"\n\"2\",\"anna\"\n", "--kind strings").prints(&edges("1,2,1.0"));
}

#[test]
fn a_heading_above_strings_shows_in_its_name_its_form_or_its_place() {
    let sorted = "ant bee cat dog eel fox gnu hen owl pig";
    for (heading, strings) in [
        ("Town", "Faro Fafe"),
        ("product_title", "Lamp Lamb"),
        ("First names", "Ann Anna"),
        ("BC", "ACGT ACGA TTGA TTGC GGGA"),
        ("junction", "CASSL CASSF CAWSV CASRG CSARD"),
        ("plate", "ab12 ab13 cd77 cd71 ef20"),
        ("creature", sorted),
    ] {
        let strings = strings.replace(' ', "\n");
        let read = format!("Read {} ", strings.lines().count());
        tree(&strings, "--kind strings").says(&read);
        tree(format!("{heading}\n{strings}"), "--kind strings").fails(1, SAY_WHICH);
        tree(format!("{heading}\n{strings}"), "--kind strings --header").says(&read);
    }
    for strings in [
        "color\ncolour\n",
        "Ford Motor Company\nFiat\n",
        "Paris\nNew York\nLos Angeles\nSan Diego\nLas Vegas\nSan Jose\n",
        "recieve\nReceive\nRecieve\nReceeve\nRecive\nReceve\n",
        "New York\nParis\nRome\nOslo\nBern\nRiga\n",
    ] {
        tree(strings, "--kind strings").says("strings, one a line");
    }
}

#[test]
fn numbers_that_name_columns_are_not_a_point() {
    for table in [
        "country,2000,2005,2012\nPT,5,7,3000\nES,9,2,8\n",
        "wine,400.5,401,401.5\na,0.1,0.2,0.7\nb,0.3,0.1,0.1\n",
        "0\n0.5\n2.0\n7.25\n",
        "compound,0.1,1,10\nA,0.9,0.8,9\nB,0.3,0.1,7\n",
        "100,10,1,0.1\n0.1,0.5,0.9,0.8\n0.3,0.2,0.7,0.9\n",
        &format!("0,6,12,24,48\n{}", "0,9,7,30,40\n".repeat(10)),
    ] {
        tree(table, "").fails(1, SAY_WHICH);
        tree(table, "--header").says(&format!("Read {} items", table.lines().count() - 1));
    }
    for table in [
        "10,20,30\n11,25,31\n9,14,50\n",
        "1990,2010\n1985,1999\n2001,2020\n",
        "0\n0.01\n0.03\n0.1\n",
        &format!("94,97,98,99,103\n{}", "97,96,99,98,101\n".repeat(10)),
        "Z,0.1,1,10\nA,0.9,0.8,9\nB,0.3,0.1,7\n",
        &format!("0,6,12,24,48\n{}", "1,5,7,30,40\n".repeat(10)),
    ] {
        tree(table, "").says("and no header");
    }
}

#[test]
fn the_header_of_a_second_file_is_not_a_row() {
    for (table, flags) in [
        ("source,target\na,b\n", ""),
        ("id,text\n1,ann\n", "--kind strings"),
        ("id,hue,form\na,red,flat\n", "--metric mismatches"),
    ] {
        tree(table.repeat(2), flags).fails(1, "line 3 repeats the header");
        tree(table.repeat(2), &format!("{flags} --skip-lines 3")).says("Read 2 ");
    }
}
