use std::io::ErrorKind;

use ostov::{Cut, Edge, Tree};
use ostov_report::{Layout, Scene};
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;

use crate::{forest, random_edges, tree_and_layout, uniform};

fn svg(scene: &Scene) -> String {
    let mut svg = Vec::new();
    scene.write_svg(&mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    svg
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().into()).collect()
}

#[test]
fn the_picture_has_three_panels_and_marks_the_cut() {
    let (tree, layout) = tree_and_layout(&[0.0, 0.0, 0.0, 1.0, 4.0, 4.0, 5.0, 4.0], 2);
    let texts = texts(&svg(&Scene::new(&tree, &layout).labels(&[0, 0, 1, 1]).unit("km")));
    let panels =
        ["(a) 4 items in 2 clusters, spacing 5", "(b) Dendrogram", "number of clusters, k"];
    for wanted in panels.into_iter().chain(["cut edge", "k = 2", "distance (km)", "1: 2 items"]) {
        assert!(texts.iter().any(|text| text == wanted), "{wanted} is not in {texts:?}");
    }
}

#[test]
fn other_labels_claim_no_spacing() {
    let (tree, layout) = tree_and_layout(&[0.0, 1.0, 5.0, 7.0], 1);
    for labels in [[0, 1, 1, 1], [0, 0, -1, -1], [0, 0, 1, -1]] {
        let svg = svg(&Scene::new(&tree, &layout).labels(&labels));
        assert!(!svg.contains(", spacing") && !svg.contains("k = "), "{labels:?}");
    }
}

#[test]
fn markup_stays_text() {
    let ids = ["<script>x()</script>", "a&amp;\"b\"]]>", "nul\0"];
    let (tree, layout) = tree_and_layout(&[0.0, 0.0, 3.0, 1.0, 1.0, 3.0], 2);
    let scene = Scene::new(&tree, &layout).ids("<i>", ids).title("</title><g>").unit("<u>");
    let texts = texts(&svg(&scene));
    for wanted in [ids[0], ids[1], "nul ", "</title><g>", "distance (<u>)"] {
        assert!(texts.iter().any(|text| text == wanted), "{wanted} is not in {texts:?}");
    }
}

#[test]
fn awkward_trees_are_drawn() {
    let mut cases = vec![
        tree_and_layout(&[1.0], 1),
        tree_and_layout(&[1.0; 3], 3),
        tree_and_layout(&[2.0; 600], 2),
        tree_and_layout(&[2.0; 600], 4),
        tree_and_layout(&[0.0, 1.0, 1.0, 1.0, 3.0, 1.0], 2),
        tree_and_layout(&[0.0, 1e-100, 1e100, -1e100], 1),
        tree_and_layout(&[1e15, 1e15 + 0.125], 1),
    ];
    let trees = [
        Tree::from_edges(70, Vec::new(), Some(1.0)).unwrap(),
        forest(3, &[(0, 1, -1e308), (1, 2, 1e308)], false),
        forest(3, &[(0, 1, 5e-324), (1, 2, 1e-320)], false),
        forest(90, &random_edges(90), true),
    ];
    cases.extend(trees.map(|tree| (tree.clone(), Layout::of_tree(&tree))));
    for (tree, layout) in &cases {
        let noise = vec![-1; tree.items()];
        for scene in [Scene::new(tree, layout), Scene::new(tree, layout).labels(&noise)] {
            let heading = format!("{} item", tree.items());
            assert!(texts(&svg(&scene))[0].contains(&heading));
            scene.write_html(std::io::sink()).unwrap();
        }
    }
}

#[test]
fn a_chain_is_not_too_deep() {
    let edge = |low| Edge { weight: f64::from(2 * low + 1), low, high: low + 1 };
    let tree = Tree::from_edges(100_000, (0..99_999).map(edge).collect(), None).unwrap();
    assert!(svg(&Scene::new(&tree, &Layout::of_tree(&tree))).contains("100,000 items"));
}

#[test]
fn a_large_input_stays_small() {
    let (tree, layout) = tree_and_layout(&uniform(300_000), 3);
    let clustering = tree.cut(Cut::Clusters(50_000)).unwrap();
    let scene = Scene::new(&tree, &layout).labels(clustering.labels());
    let svg = svg(&scene);
    assert!(svg.len() < 1_000_000 && svg.contains("one cut edge in"));
    let mut page = Vec::new();
    scene.write_html(&mut page).unwrap();
    assert!(page.len() < 30 * tree.items());
}

#[test]
fn a_png_has_the_colours_and_the_text() {
    let (tree, layout) = tree_and_layout(&[0.0, 1.0, 9.0], 1);
    let mut png = Vec::new();
    Scene::new(&tree, &layout).labels(&[0, 0, 1]).title("Остов").write_png(&mut png).unwrap();
    let image = Pixmap::decode_png(&png).unwrap();
    assert_eq!(image.width(), 1800);
    let pixels: Vec<_> = image.data().chunks(4).collect();
    assert!(
        pixels.contains(&&[0x00, 0x72, 0xb2, 0xff][..])
            && pixels.contains(&&[0xe6, 0x9f, 0x00, 0xff][..])
    );
    assert!(pixels[..1800 * 60].contains(&&[0x22, 0x22, 0x22, 0xff][..]), "no title");
}

#[test]
fn counts_must_agree() {
    let (tree, layout) = tree_and_layout(&[0.0, 1.0], 1);
    let (other, _) = tree_and_layout(&[0.0], 1);
    let scene = || Scene::new(&tree, &layout);
    for scene in [scene().labels(&[0]), scene().ids("id", ["a"]), Scene::new(&other, &layout)] {
        assert_eq!(scene.write_svg(Vec::new()).unwrap_err().kind(), ErrorKind::InvalidInput);
    }
}
