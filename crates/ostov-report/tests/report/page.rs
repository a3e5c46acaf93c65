use ostov::{Builder, Cut, Metric, Points, Tree};
use ostov_report::{Layout, Scene};

use crate::browser::Browser;
use crate::{forest, random_edges, tree_and_layout, uniform};

const PIXELS: &str = "$('canvas').toDataURL()";

fn csv(labels: &[i32]) -> String {
    let rows = labels.iter().enumerate().map(|(row, label)| format!("{row},{label}\n"));
    format!("id,cluster\n{}", rows.collect::<String>())
}

fn csv_of(tree: &Tree, cut: Cut) -> String {
    csv(tree.cut(cut).unwrap().labels())
}

fn field<T: std::str::FromStr<Err: std::fmt::Debug>>(browser: &mut Browser, id: &str) -> T {
    browser.run(&format!("$('{id}').value")).as_str().unwrap().parse().unwrap()
}

/// One browser serves them all, since it is slow to start.
#[test]
fn the_page_works_in_chromium() {
    let Some(browser) = &mut Browser::start() else { return };
    sliders_give_the_cuts(browser);
    forests_of_similarities_are_cut(browser);
    an_early_stop_limits_the_threshold(browser);
    other_labels_come_first(browser);
    ids_are_found_and_stay_text(browser);
    one_item_is_shown(browser);
}

fn sliders_give_the_cuts(browser: &mut Browser) {
    let (tree, layout) = tree_and_layout(&uniform(20_000), 2);
    let clustering = tree.cut(Cut::Clusters(3)).unwrap();
    browser.open(&Scene::new(&tree, &layout).labels(clustering.labels()));
    assert_eq!(browser.download(), csv(clustering.labels()));
    assert_eq!(browser.run("$('given-note').hidden"), true);

    let before = browser.run(PIXELS);
    browser.press("k-slider", "ArrowRight");
    assert_ne!(browser.run(PIXELS), before);
    assert!(browser.text("summary").starts_with("10,000 items in 4 clusters."));
    assert_eq!(browser.download(), csv_of(&tree, Cut::Clusters(4)));

    browser.enter("k", "777");
    assert_eq!(browser.download(), csv_of(&tree, Cut::Clusters(777)));
    browser.press("threshold-slider", "ArrowLeft");
    let threshold = field(browser, "threshold");
    assert!(field::<usize>(browser, "k") > 777);
    assert_eq!(browser.download(), csv_of(&tree, Cut::Threshold(threshold)));

    let whole = browser.run(PIXELS);
    for key in ["+", "ArrowLeft"] {
        let before = browser.run(PIXELS);
        browser.press("canvas", key);
        assert_ne!(browser.run(PIXELS), before, "{key}");
    }
    browser.press("canvas", "0");
    assert_eq!(browser.run(PIXELS), whole);
}

fn forests_of_similarities_are_cut(browser: &mut Browser) {
    let tree = forest(50, &random_edges(50), true);
    browser.open(&Scene::new(&tree, &Layout::of_tree(&tree)));
    browser.enter("threshold", "4");
    assert_eq!(browser.download(), csv_of(&tree, Cut::Threshold(4.0)));
    browser.enter("k", "2");
    assert!(browser.text("refusal").contains("forest of 5 parts"));
    browser.press("k-slider", "Home");
    assert_eq!(browser.download(), csv_of(&tree, Cut::Clusters(5)));
    browser.press("k-slider", "End");
    assert!(browser.text("summary").starts_with("50 items in 50 clusters."));
}

fn an_early_stop_limits_the_threshold(browser: &mut Browser) {
    let points = Points::new(&[0.0, 1.0, 5.0], 1).unwrap();
    let tree =
        Builder::default().max_distance(2.0).spanning_tree(points, Metric::Euclidean).unwrap();
    browser.open(&Scene::new(&tree, &Layout::of_tree(&tree)));
    browser.enter("threshold", "4");
    assert_eq!(browser.text("refusal"), "The tree was built only as far as 2.");
}

fn other_labels_come_first(browser: &mut Browser) {
    let (tree, layout) = tree_and_layout(&[0.0, 1.0, 5.0, 7.0], 1);
    for labels in [[0, 1, 1, -1], [2_000_000_000, 2_000_000_000, 7, 7]] {
        browser.open(&Scene::new(&tree, &layout).labels(&labels));
        assert_eq!(browser.run("$('given-note').hidden"), false);
        assert_eq!(browser.download(), csv(&labels));
        browser.press("k-slider", "ArrowRight");
        assert_eq!(browser.download(), csv_of(&tree, Cut::Clusters(3)));
        browser.press("given", "Enter");
        assert!(browser.text("summary").contains("the report’s own labels"));
    }
}

fn ids_are_found_and_stay_text(browser: &mut Browser) {
    let markup = "</script><img src=x onerror=alert(1)>";
    let ids = ["\u{feff}🦠", markup, "Évora", "=1+1", " @a", "-1,5", "-1e999", "-", "a\"b\nc", ""];
    let values: Vec<_> = (0..10).map(|row| f64::from(row + row / 2 * 10)).collect();
    let (tree, layout) = tree_and_layout(&values, 1);
    let scene = Scene::new(&tree, &layout).ids("+name", ids).title(markup).unit(markup);
    browser.open(&scene);
    let expected = format!(
        "'+name,cluster\n\u{feff}🦠,0\n{markup},0\nÉvora,1\n'=1+1,1\n' @a,2\n\"-1,5\",2\n\
         '-1e999,3\n-,3\n\"a\"\"b\nc\",4\n,4\n"
    );
    assert_eq!(browser.download(), expected);

    browser.enter("search", "evor");
    assert_eq!(browser.text("found"), "Évora: cluster 1, 2 items");
    browser.enter("search", "<img");
    assert_eq!(browser.text("matches"), markup);
    assert_eq!(browser.text("tip"), format!("{markup}\ncluster 0, 2 items"));
    assert_eq!(browser.text("title"), markup);
    assert_eq!(browser.run("document.images.length"), 0);
    browser.enter("search", "Porto");
    assert_eq!(browser.text("found"), "No id holds “Porto”.");

    browser.open(&scene.guard_formulas(false));
    assert_eq!(browser.download(), expected.replace('\'', ""));
}

fn one_item_is_shown(browser: &mut Browser) {
    let (tree, layout) = tree_and_layout(&[3.0, 4.0], 2);
    browser.open(&Scene::new(&tree, &layout).ids("id", ["only"]));
    browser.point_at_middle("canvas");
    assert_eq!(browser.text("tip"), "only\ncluster 0, 1 item");
    assert_eq!(browser.download(), "id,cluster\nonly,0\n");
}

#[test]
fn the_page_keeps_its_licence_notice() {
    let (tree, layout) = tree_and_layout(&[0.0], 1);
    let mut page = Vec::new();
    Scene::new(&tree, &layout).write_html(&mut page).unwrap();
    assert!(String::from_utf8(page).unwrap().contains(include_str!("../../vendor/d3-LICENSE.txt")));
}
