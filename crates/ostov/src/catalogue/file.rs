//! A catalogue as a file. `docs/format.md` describes the format.

use std::io::{self, Read, Seek, Write};

use super::archive::{Reader, Writer, damaged};
use super::manifest::{Data, Manifest, Measure, Tracked, VERSION, Versioned};
use super::stock::Stock;
use super::{Catalogue, Numbering, Table, check_names};
use crate::items::Number;
use crate::scaling::Scaling;
use crate::{Categories, Edge, Error, NOISE, Tree};

const MANIFEST: &str = "ostov.json";

impl Catalogue {
    /// How many bytes [`Catalogue::is_saved`] looks at.
    pub const SIGNATURE_BYTES: usize = 30 + MANIFEST.len();

    /// Whether a file that starts like this is a saved catalogue.
    pub fn is_saved(start: &[u8]) -> bool {
        start.starts_with(b"PK\x03\x04")
            && start.get(30..Self::SIGNATURE_BYTES) == Some(MANIFEST.as_bytes())
    }

    /// Writes it all, in a form that is the same on every platform and that later releases read.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(&self, out: impl Write + Seek) -> io::Result<()> {
        let mut out = Writer::new(out);
        out.json(MANIFEST, &self.manifest())?;
        write_edges(&mut out, "tree", &self.tree.edges)?;
        if let Some(ids) = &self.ids {
            out.json("ids.json", ids)?;
        }
        for (index, cut) in self.cuts.iter().enumerate() {
            out.numbers(&format!("numbers-{index}"), &cut.numbers)?;
        }
        match &self.stock {
            Stock::Numbers(table, scalings) => {
                out.bytes("values", table.values().bytes(), table.number.size())?;
                for (index, scaling) in scalings.iter().enumerate() {
                    out.numbers(&format!("scaling-{index}"), &scaling.to_numbers())?;
                }
            }
            Stock::Categories(table) => {
                out.numbers("codes", &table.codes)?;
                out.json("codebooks.json", &table.texts())?;
            }
            Stock::Strings(strings) => out.json("strings.json", strings)?,
            Stock::Edges(Some(edges)) => write_edges(&mut out, "kept", edges)?,
            Stock::Edges(None) => {}
        }
        out.finish()
    }

    fn manifest(&self) -> Manifest {
        let data = match &self.stock {
            Stock::Numbers(table, scalings) => Data::Numbers {
                r#type: table.number.name().into(),
                width: table.columns,
                scalings: scalings.len(),
            },
            Stock::Categories(table) => Data::Categories { alleles: table.are_alleles },
            Stock::Strings(_) => Data::Strings,
            Stock::Edges(kept) => Data::Edges { kept: kept.is_some() },
        };
        let tracked = |cut: &Numbering| Tracked {
            rule: cut.cut.into(),
            min_size: cut.min_size,
            next_number: cut.next,
        };
        Manifest {
            ostov_format: VERSION,
            items: self.tree.items,
            data,
            has_ids: self.ids.is_some(),
            id_column: self.recipe.id_column.clone(),
            columns: self.columns.clone(),
            columns_picked: self.recipe.are_columns_picked,
            reading: self.recipe.reading.clone(),
            measure: Measure::new(&self.recipe, self.tree.weighting),
            cuts: self.cuts.iter().map(tracked).collect(),
        }
    }

    /// Reads what [`Catalogue::write`] wrote.
    ///
    /// # Errors
    /// [`Error::Damaged`] if it is cut short, altered or unreadable, and [`Error::NewerFormat`].
    pub fn read(input: impl Read + Seek) -> Result<Self, Error> {
        let mut input = Reader::new(input)?;
        match input.json::<Versioned>(MANIFEST)?.ostov_format {
            VERSION => Self::read_current(&mut input).map_err(|error| match error {
                Error::Damaged(_) => error,
                cause => damaged(cause),
            }),
            version => Err(Error::NewerFormat { version, known: VERSION }),
        }
    }

    fn read_current(input: &mut Reader<impl Read + Seek>) -> Result<Self, Error> {
        let Manifest {
            items,
            data,
            has_ids,
            id_column,
            columns,
            columns_picked,
            reading,
            measure,
            cuts,
            ..
        } = input.json(MANIFEST)?;
        let (recipe, weighting) = measure.restore(id_column, columns_picked, reading)?;
        let stock = read_stock(input, data)?;
        if !matches!(stock, Stock::Edges(_)) && stock.rows() != items {
            return Err(Error::WrongCount { what: "rows", count: stock.rows(), items });
        }
        let ids = has_ids.then(|| input.json("ids.json")).transpose()?;
        check_names(&stock, items, &ids, &columns)?;
        let numbering = |(index, tracked): (usize, Tracked)| {
            let Tracked { rule, min_size, next_number: next } = tracked;
            let numbers: Vec<i32> = input.numbers(&format!("numbers-{index}"))?;
            let fits = next >= 0
                && numbers.len() == items
                && numbers.iter().all(|number| (NOISE..next).contains(number));
            let numbering = Numbering { cut: rule.into(), min_size, numbers, next };
            fits.then_some(numbering)
                .ok_or_else(|| damaged("the cluster numbers do not fit the items"))
        };
        let cuts = cuts.into_iter().enumerate().map(numbering).collect::<Result<_, _>>()?;
        let tree = Tree::restore(items, read_edges(input, "tree")?, weighting)?;
        Ok(Self { stock, recipe, ids, columns, tree, cuts })
    }
}

fn read_stock(input: &mut Reader<impl Read + Seek>, data: Data) -> Result<Stock, Error> {
    Ok(match data {
        Data::Numbers { r#type, width, scalings } => {
            let (number, bytes) = (Number::named(&r#type), input.size("values")?);
            let fits = |number: &Number| {
                width.checked_mul(number.size()).and_then(|row| bytes.checked_rem(row)) == Some(0)
            };
            let number =
                number.filter(fits).ok_or_else(|| damaged("the values do not fit their type"))?;
            let mut table = Table::zeroed(number, width, bytes);
            input.fill("values", table.bytes_mut(), number.size())?;
            let scaling = |index| {
                let scaling =
                    Scaling::from_numbers(&input.numbers(&format!("scaling-{index}"))?, width);
                scaling.ok_or_else(|| damaged("a scaling does not fit the columns"))
            };
            Stock::Numbers(table, (0..scalings).map(scaling).collect::<Result<_, _>>()?)
        }
        Data::Categories { alleles } => {
            let table = Categories::restore(
                alleles,
                input.json("codebooks.json")?,
                input.numbers("codes")?,
            );
            table.points()?;
            Stock::Categories(table)
        }
        Data::Strings => Stock::Strings(input.json("strings.json")?),
        Data::Edges { kept } => Stock::Edges(kept.then(|| read_edges(input, "kept")).transpose()?),
    })
}

fn write_edges(out: &mut Writer<impl Write + Seek>, name: &str, edges: &[Edge]) -> io::Result<()> {
    let (ends, weights): (Vec<_>, Vec<_>) =
        edges.iter().map(|edge| ([edge.low, edge.high], edge.weight)).unzip();
    out.numbers(&format!("{name}-ends"), ends.as_flattened())?;
    out.numbers(&format!("{name}-weights"), &weights)
}

fn read_edges(input: &mut Reader<impl Read + Seek>, name: &str) -> Result<Vec<Edge>, Error> {
    let ends: Vec<u32> = input.numbers(&format!("{name}-ends"))?;
    let weights: Vec<f64> = input.numbers(&format!("{name}-weights"))?;
    if ends.len() != 2 * weights.len() {
        return Err(damaged("the edges do not match their weights"));
    }
    Ok(ends
        .chunks(2)
        .zip(weights)
        .map(|(ends, weight)| Edge { weight, low: ends[0], high: ends[1] })
        .collect())
}
