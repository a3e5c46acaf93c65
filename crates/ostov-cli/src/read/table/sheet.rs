//! Rows of cells from text or Parquet, with no meaning yet, parsed on every core.

use std::collections::VecDeque;
use std::sync::Arc;
use std::{panic, thread};

use anyhow::Result;

use crate::flags::Layout;
use crate::read::parquet::{Batch, Parquet, Schema};
use crate::read::record::{Record, Visit};
use crate::read::text::{Block, Text, delimiter};

/// Beyond this many, the thread that feeds them sets the pace.
const MOST_THREADS: usize = 16;

pub struct Sheet {
    source: Source,
    /// The first records: enough to judge the layout by.
    pub sample: Vec<Record<'static>>,
    /// Records above this line are passed over.
    first_line: usize,
    /// Whether `fold` hands on rows of bare delimiters.
    pub(super) shows_blank_rows: bool,
    pub notes: Vec<String>,
}

enum Source {
    Text(Box<Text>, u8),
    Parquet(Box<Parquet>),
}

enum Piece {
    Text(Block, u8),
    Parquet(Batch),
}

impl Sheet {
    pub fn detect(text: Text, layout: &Layout) -> Result<Self> {
        let lines = text.first_lines()?;
        let announced = lines.first().and_then(|line| delimiter::announced(line));
        let delimiter = layout.delimiter.or(announced);
        let delimiter = delimiter.unwrap_or_else(|| delimiter::detect(&lines, layout.decimal));
        let mut sheet = Self::split(text, delimiter)?;
        if announced.is_some() {
            sheet.drop_first(1);
        }
        Ok(sheet)
    }

    pub fn split(text: Text, delimiter: u8) -> Result<Self> {
        let mut sample = Vec::new();
        let unfinished = text.preview.each_record(delimiter, &mut collect(&mut sample))?;
        match unfinished {
            Some(record) if sample.len() < 2 => Err(record.never_finished()),
            _ => Ok(Self::new(Source::Text(Box::new(text), delimiter), sample)),
        }
    }

    pub fn parquet(file: Parquet) -> Result<Self> {
        let mut sample = Vec::new();
        for batch in file.preview()? {
            batch.each_record(&mut collect(&mut sample))?;
        }
        Ok(Self::new(Source::Parquet(Box::new(file)), sample))
    }

    fn new(source: Source, sample: Vec<Record<'static>>) -> Self {
        Self { source, sample, first_line: 0, shows_blank_rows: false, notes: Vec::new() }
    }

    pub fn delimiter(&self) -> Option<u8> {
        match self.source {
            Source::Text(_, delimiter) => Some(delimiter),
            Source::Parquet(_) => None,
        }
    }

    pub fn schema(&self) -> Option<&Schema> {
        match &self.source {
            Source::Text(..) => None,
            Source::Parquet(file) => Some(file.schema()),
        }
    }

    /// Passes over the first records of the sample from now on.
    pub fn drop_first(&mut self, records: usize) {
        if let Some(last) = self.sample.drain(..records).next_back() {
            self.first_line = last.line + 1;
        }
    }

    /// Promises that only these columns will be read, so that Parquet can leave the rest alone.
    pub fn use_only(&mut self, as_numbers: &[usize], as_text: &[usize]) -> Result<()> {
        match &mut self.source {
            Source::Text(..) => Ok(()),
            Source::Parquet(file) => file.use_only(as_numbers, as_text),
        }
    }

    /// Of the columns in use as text, spells whole floats as integers. pandas makes floats of any
    /// ids that have had a gap.
    pub(super) fn use_text_as_names(&mut self) {
        if let Source::Parquet(file) = &mut self.source {
            file.use_text_as_names();
        }
    }

    /// Lets `parse` gather each run of records into a part, on any thread, and hands the parts to
    /// `merge` in the order of the file. Only a few parts exist at a time.
    pub fn fold<Part: Default + Send>(
        &mut self,
        threads: usize,
        parse: impl Fn(&Record, &mut Part) -> Result<()> + Sync,
        mut merge: impl FnMut(Part) -> Result<()>,
    ) -> Result<()> {
        let Self { first_line, shows_blank_rows, .. } = *self;
        let work = |piece: &Piece| {
            let mut part = Part::default();
            let unfinished = piece.each_record(&mut |record| {
                let is_hidden = record.line < first_line || (record.blank && !shows_blank_rows);
                if is_hidden { Ok(()) } else { parse(record, &mut part) }
            })?;
            anyhow::Ok((part, unfinished))
        };
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores() } else { threads }.min(MOST_THREADS);
        thread::scope(|scope| {
            let (mut queue, mut unfinished) = (VecDeque::new(), None::<Block>);
            loop {
                while queue.len() <= threads
                    && let Some(piece) = self.source.next()?
                {
                    let piece = Arc::new(piece);
                    let shared = Arc::clone(&piece);
                    // A small input starts no thread, and a piece that gets none is parsed here.
                    let job = (threads > 1 && !queue.is_empty())
                        .then(|| thread::Builder::new().spawn_scoped(scope, move || work(&shared)));
                    queue.push_back((piece, job.and_then(Result::ok)));
                }
                let Some((piece, job)) = queue.pop_front() else { break };
                let done =
                    job.map(|job| job.join().unwrap_or_else(|why| panic::resume_unwind(why)));
                let (part, rest) = match (unfinished, &*piece) {
                    // The piece began inside quotes, so what its thread made of it is void.
                    (Some(mut start), Piece::Text(block, delimiter)) => {
                        start.append(block);
                        work(&Piece::Text(start, *delimiter))?
                    }
                    _ => done.unwrap_or_else(|| work(&piece))?,
                };
                merge(part)?;
                unfinished = rest;
            }
            unfinished.map_or(Ok(()), |record| Err(record.never_finished()))
        })
    }
}

impl Source {
    fn next(&mut self) -> Result<Option<Piece>> {
        Ok(match self {
            Self::Text(text, mark) => text.next_block()?.map(|block| Piece::Text(block, *mark)),
            Self::Parquet(file) => file.next_batch()?.map(Piece::Parquet),
        })
    }
}

impl Piece {
    fn each_record(&self, visit: &mut Visit) -> Result<Option<Block>> {
        match self {
            Self::Text(block, delimiter) => block.each_record(*delimiter, visit),
            Self::Parquet(batch) => batch.each_record(visit).map(|()| None),
        }
    }
}

fn collect(records: &mut Vec<Record<'static>>) -> impl FnMut(&Record) -> Result<()> {
    |record| {
        records.extend((!record.blank).then(|| record.to_static()));
        Ok(())
    }
}
