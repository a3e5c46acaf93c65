//! Where each item is drawn.

mod components;
mod radial;
mod relax;

use ostov::{Edge, Metric, Points, Tree, names};

/// A position in the plane for each item.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    positions: Vec<[f64; 2]>,
    axes: Option<[String; 2]>,
    aspect: Option<f64>,
    /// Whether the first axis is a longitude, which comes round.
    pub(crate) wraps: bool,
}

impl Layout {
    /// Lays out points by their coordinates, or gives `None` if under this metric the values are
    /// not coordinates, as with bits, alleles or a matrix. `names` are the columns', or empty.
    ///
    /// One column is drawn against its rank, and two as they are. Places, known by the metric or
    /// the names, have longitude across and latitude up. More columns are projected on their first
    /// two principal components.
    pub fn of_points(points: Points, names: &[impl AsRef<str>], metric: Metric) -> Option<Self> {
        use Metric::*;
        let name = |column: usize, plain: &str| {
            names
                .get(column)
                .map(AsRef::as_ref)
                .filter(|name| !name.is_empty())
                .unwrap_or(plain)
                .into()
        };
        let pairs = |[across, up]: [usize; 2]| {
            let mut values = [0.0; 2];
            let position = |row| {
                points.copy_row(row, &mut values);
                [values[across], values[up]]
            };
            (0..points.rows()).map(position).collect::<Vec<_>>()
        };
        Some(match (metric, points.columns()) {
            (Mismatches { .. } | Hamming { .. } | Jaccard { .. } | Dice { .. }, _)
            | (Alleles { .. } | Snps { .. } | Levenshtein | Precomputed, _) => return None,
            (_, 1) => Self::ranked(pairs([0, 0]), name(0, "value")),
            (Haversine { .. }, 2) => {
                let [up, across] = names::place_columns(names).unwrap_or([0, 1]);
                Self::places(pairs([1, 0]), [name(across, "longitude"), name(up, "latitude")])
            }
            (_, 2) => match names::place_columns(names).filter(|_| names.len() == 2) {
                Some([up, across]) => {
                    Self::places(pairs([across, up]), [name(across, ""), name(up, "")])
                }
                None => Self::plane(pairs([0, 1]), [name(0, "x"), name(1, "y")]),
            },
            _ => {
                let (positions, shares) = components::project(points, metric);
                let axis = |axis: usize| {
                    format!("component {} ({:.1}% of variance)", axis + 1, 100.0 * shares[axis])
                };
                Self::plane(positions, [axis(0), axis(1)])
            }
        })
    }

    /// Lays out items by their tree alone. Edges grow roughly with the logarithm of their distance, and
    /// the parts of a forest lie in rows, the largest first.
    pub fn of_tree(tree: &Tree) -> Self {
        Self { positions: radial::arrange(tree), axes: None, aspect: Some(1.0), wraps: false }
    }

    /// Each item's position, across and up.
    pub fn positions(&self) -> &[[f64; 2]] {
        &self.positions
    }

    /// The names of the axes. A tree layout has none, and its coordinates mean nothing.
    pub fn axes(&self) -> Option<&[String; 2]> {
        self.axes.as_ref()
    }

    /// How many times longer a unit up should be drawn than a unit across, if it matters.
    pub fn aspect(&self) -> Option<f64> {
        self.aspect
    }

    /// The line for an edge, or two lines if it leaves a map on one side and returns on the other.
    pub fn lines(&self, edge: &Edge) -> impl Iterator<Item = [[f64; 2]; 2]> + use<> {
        let [a, b] = [edge.low, edge.high].map(|row| self.positions[row as usize]);
        let is_split = self.wraps && (b[0] - a[0]).abs() > 180.0;
        let turn = if is_split { 360f64.copysign(b[0] - a[0]) } else { 0.0 };
        [[a, [b[0] - turn, b[1]]], [[a[0] + turn, a[1]], b]]
            .into_iter()
            .take(1 + usize::from(is_split))
    }

    fn plane(positions: Vec<[f64; 2]>, axes: [String; 2]) -> Self {
        // True proportions, unless they would flatten the picture to a line.
        let [width, height] = bounds(&positions).map(|[low, high]| high - low);
        let aspect = (width <= 8.0 * height && height <= 8.0 * width).then_some(1.0);
        Self { positions, axes: Some(axes), aspect, wraps: false }
    }

    fn ranked(mut positions: Vec<[f64; 2]>, name: String) -> Self {
        let mut order: Vec<_> = positions.iter().map(|position| position[0]).zip(0..).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (rank, (_, row)) in order.into_iter().enumerate() {
            positions[row][1] = (rank + 1) as f64;
        }
        Self { positions, axes: Some([name, "rank".into()]), aspect: None, wraps: false }
    }

    fn places(mut positions: Vec<[f64; 2]>, axes: [String; 2]) -> Self {
        let [[west, east], [south, north]] = bounds(&positions);
        if south < -90.0 || north > 90.0 || west < -360.0 || east > 360.0 {
            return Self::plane(positions, axes);
        }
        // Islands on both sides of the date line belong together.
        let turned: Vec<_> = positions.iter().map(|&[x, y]| [x.rem_euclid(360.0), y]).collect();
        let [low, high] = bounds(&turned)[0];
        if 2.0 * (high - low) < east - west {
            positions = turned;
        }
        let aspect = south.midpoint(north).to_radians().cos().max(0.2).recip();
        Self { positions, axes: Some(axes), aspect: Some(aspect), wraps: true }
    }
}

/// The least and the greatest coordinate on each axis.
pub(crate) fn bounds<'a>(positions: impl IntoIterator<Item = &'a [f64; 2]>) -> [[f64; 2]; 2] {
    positions.into_iter().fold([[f64::INFINITY, f64::NEG_INFINITY]; 2], |bounds, position| {
        [0, 1]
            .map(|axis| [bounds[axis][0].min(position[axis]), bounds[axis][1].max(position[axis])])
    })
}
