//! What the user said about the input.

use anyhow::{Result, bail, ensure};
use ostov::{Catalogue, Categories, Metric, Reading, Recipe};

use crate::dataset::spell;
use crate::flags::{Decimal, Kind, Layout};

#[derive(Clone, Default)]
pub struct Request {
    pub kind: Option<Kind>,
    /// Absent if the user named none, and for `precomputed`.
    pub metric: Option<Metric>,
    pub layout: Layout,
    pub similarity: bool,
    pub skip_invalid: bool,
    /// Keep every cell, to write the table back.
    pub append: bool,
    /// A flag that was given, and that only points can obey.
    pub points_flag: Option<&'static str>,
    /// 0 is every core.
    pub threads: usize,
    /// For a batch: what the file that it will be added to has settled.
    pub settled: Settled,
}

#[derive(Clone, Default)]
pub struct Settled {
    pub id_column: Option<String>,
    /// Empty if they have no names.
    pub columns: Vec<String>,
    /// As [`Catalogue::kind`] has it.
    pub kind: Option<&'static str>,
    /// Whether any column that could be data was, so that one more is a mistake.
    pub has_every_column: bool,
    /// For each column of categories, whether it is compared as text rather than by value.
    pub worded: Vec<bool>,
    pub reading: Reading,
}

impl Settled {
    pub fn has_categories(&self) -> bool {
        self.kind == Some("categories")
    }

    pub fn has_cells(&self) -> bool {
        self.has_categories() || self.kind == Some("allele calls")
    }

    pub fn has_edges(&self) -> bool {
        self.kind == Some("edges")
    }

    pub fn has_strings(&self) -> bool {
        self.kind == Some("strings")
    }

    pub fn of(catalogue: &Catalogue) -> Self {
        let Recipe { metric, are_columns_picked, ref reading, .. } = *catalogue.recipe();
        let is_spelt = |text: &&str| {
            text.parse().is_ok_and(|value| spell(value, &mut zmij::Buffer::new()) == *text)
        };
        let texts = catalogue.categories().map(Categories::texts).unwrap_or_default();
        Self {
            has_every_column: !are_columns_picked
                && !matches!(metric, Metric::Haversine { .. })
                && catalogue.kind() != "strings",
            worded: texts.iter().map(|texts| !texts.iter().all(is_spelt)).collect(),
            id_column: catalogue.recipe().id_column.clone(),
            columns: catalogue.columns().unwrap_or(reading.bit_column.as_slice()).to_vec(),
            reading: reading.clone(),
            kind: Some(catalogue.kind()),
        }
    }
}

impl Request {
    /// This request, for a batch that is to be read as the items of `catalogue` were.
    pub fn continuing(&self, catalogue: &Catalogue) -> Self {
        let mut request = Self { settled: Settled::of(catalogue), ..self.clone() };
        request.similarity = catalogue.tree().weighting().similarity;
        if !request.settled.has_edges() {
            request.metric = Some(catalogue.recipe().metric);
            request.layout.no_id |= catalogue.ids().is_none();
        }
        let reading = &catalogue.recipe().reading;
        let mark = |is_comma| if is_comma { Decimal::Comma } else { Decimal::Point };
        request.layout.decimal = self.layout.decimal.or(reading.decimal_comma.map(mark));
        if request.settled.has_strings() || reading.bit_column.is_some() {
            request.kind = Some(Kind::Strings);
        } else if request.settled.has_cells() {
            request.kind = Some(Kind::Points);
        }
        request
    }

    /// As if `--columns` had been given again.
    pub fn with_saved_columns(&self) -> Self {
        let mut request = self.clone();
        if request.layout.columns.is_empty() {
            request.layout.columns.clone_from(&self.settled.columns);
        }
        request
    }

    /// Nothing says what kind of input this is.
    pub fn is_open(&self) -> bool {
        self.kind.is_none() && self.metric.is_none()
    }

    pub fn wants_pairs(&self) -> bool {
        self.similarity
            || self.settled.has_edges()
            || matches!(self.kind, Some(Kind::Edges | Kind::Matrix))
    }

    /// For a format that is not a table.
    pub fn refuse_table_flags(&self, format: &str) -> Result<()> {
        ensure!(
            !(self.layout.names_columns() || self.layout.header().is_some() || self.append),
            "{format} is read whole and has no named columns; \
             leave out --id, --columns, --exclude, --header, --no-header and --append"
        );
        Ok(())
    }

    /// For input that can only be edges or a matrix.
    pub fn expect_pairs(&self, what: &str) -> Result<()> {
        let is_for_items = matches!(self.kind, Some(Kind::Points | Kind::Strings));
        let flag = (self.append.then_some("--append"))
            .or(self.metric.and(Some("--metric")))
            .or(self.points_flag)
            .or(is_for_items.then_some("that --kind"));
        match flag {
            Some(flag) => bail!("this is {what}, to which {flag} does not apply"),
            None => Ok(()),
        }
    }

    /// For input that can only be items.
    pub fn expect_items(&self, what: &str) -> Result<()> {
        ensure!(
            !self.similarity,
            "this is {what}, whose items have distances; leave out --similarity, and for a \
             Tanimoto similarity s give -t as 1 - s"
        );
        ensure!(!self.wants_pairs(), "this is {what}, not a list of edges or a matrix");
        Ok(())
    }
}
