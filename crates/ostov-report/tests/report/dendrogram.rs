use ostov::Cut;
use ostov_report::{Dendrogram, Palette, spacing_curve, suggested_cut};

use crate::{forest, random_edges, tree_and_layout, uniform};

fn bars(dendrogram: &Dendrogram) -> Vec<f64> {
    let bars =
        dendrogram.segments.iter().filter(|segment| segment.ends[0][0] != segment.ends[1][0]);
    let mut heights: Vec<_> = bars.map(|segment| segment.ends[0][1]).collect();
    heights.sort_by(f64::total_cmp);
    heights
}

#[test]
fn a_small_dendrogram_is_whole() {
    let (tree, _) = tree_and_layout(&[0.0, 10.0, 1.0], 1);
    let dendrogram = Dendrogram::new(&tree, &[0, 1, 0], 40);
    let leaves: Vec<_> = dendrogram.leaves.iter().map(|leaf| (leaf.row, leaf.size)).collect();
    assert_eq!(leaves, [(0, 1), (2, 1), (1, 1)]);
    let segments: Vec<_> = dendrogram.segments.iter().map(|line| (line.ends, line.label)).collect();
    let expected = [
        ([[0.0, 0.0], [0.0, 1.0]], Some(0)),
        ([[1.0, 0.0], [1.0, 1.0]], Some(0)),
        ([[0.0, 1.0], [1.0, 1.0]], Some(0)),
        ([[0.5, 1.0], [0.5, 9.0]], Some(0)),
        ([[2.0, 0.0], [2.0, 9.0]], Some(1)),
        ([[0.5, 9.0], [2.0, 9.0]], None),
    ];
    assert_eq!(segments, expected);
}

#[test]
fn outliers_do_not_crowd_out_the_large_merges() {
    let groups = (0..200).map(|item| f64::from(item + item / 100 * 4));
    let values: Vec<_> = groups.chain((10..60).map(|item| f64::from(item * item * 10))).collect();
    let (tree, _) = tree_and_layout(&values, 1);
    let dendrogram = Dendrogram::new(&tree, &[0; 250], 10);
    assert_eq!(dendrogram.leaves.len(), 10);
    assert!(bars(&dendrogram).contains(&5.0));
    assert_eq!(bars(&dendrogram).last(), tree.edges().last().map(|edge| &edge.weight));
}

#[test]
fn forests_keep_to_the_limit_on_leaves() {
    for (items, most) in (2..60).flat_map(|items| [0, 3, 8, 40].map(|most| (items, most))) {
        let tree = forest(items, &random_edges(items as u32), items % 2 == 0);
        let dendrogram = Dendrogram::new(&tree, &vec![0; items], most);
        assert!((1..=most.max(2)).contains(&dendrogram.leaves.len()));
        assert!(dendrogram.leaves.iter().map(|leaf| leaf.size).sum::<usize>() <= items);
        if items <= most {
            assert_eq!(
                (dendrogram.leaves.len(), bars(&dendrogram).len()),
                (items, tree.edges().len())
            );
        }
    }
}

#[test]
fn the_curve_holds_the_spacings() {
    let (tree, _) = tree_and_layout(&uniform(6000), 2);
    let curve = spacing_curve(&tree);
    assert_eq!((curve[0].0, curve[150].0, curve[curve.len() - 1].0), (2, 152, 3000));
    assert!(curve.len() < 600);
    assert!(
        curve.iter().all(|&(k, spacing)| tree.spacing(k).unwrap().unwrap().distance == spacing)
    );
}

#[test]
fn the_suggested_cut_is_at_the_widest_gap() {
    let values: Vec<_> = (0..90).map(|item| f64::from(item + item / 30 * 100)).collect();
    assert_eq!(suggested_cut(&tree_and_layout(&values, 1).0), Cut::Clusters(3));
    assert_eq!(suggested_cut(&forest(3, &[(0, 1, 1.0)], false)), Cut::Clusters(2));
}

#[test]
fn the_largest_clusters_get_colours_first() {
    let labels: Vec<_> = (0..20).chain([7, 7, i32::MAX, i32::MAX, -1, -5]).collect();
    let palette = Palette::new(&labels);
    assert_eq!(palette.clusters()[..3], [(7, 3), (i32::MAX, 2), (0, 1)]);
    let colours = [7, i32::MAX, 0, 1, -1, -5].map(|label| palette.colour(label));
    assert_eq!(colours, ["#0072b2", "#e69f00", "#8c939b", "#8c939b", "#c8c8c8", "#c8c8c8"]);
}
