//! What pandas notes of the data frame that a file was saved from.

use parquet::file::metadata::FileMetaData;
use serde_json::Value;

#[derive(Default)]
pub(super) struct Frame {
    /// The columns that hold the levels of its index.
    pub indexes: Vec<String>,
    /// Durations and periods, which Parquet stores as plain integers.
    pub times: Vec<String>,
    /// A `RangeIndex` has no column, only a name.
    pub range: Option<(String, Steps)>,
}

#[derive(Clone, Copy)]
pub(super) struct Steps {
    start: i64,
    step: i64,
}

impl Frame {
    pub fn of(file: &FileMetaData) -> Option<Self> {
        let entry = file.key_value_metadata()?.iter().find(|entry| entry.key == "pandas")?;
        let frame: Value = serde_json::from_str(entry.value.as_ref()?).ok()?;
        let levels = frame["index_columns"].as_array()?;
        let is_time = |column: &&Value| {
            let kind = column["numpy_type"].as_str().unwrap_or_default();
            ["timedelta", "duration", "period"].iter().any(|time| kind.starts_with(time))
        };
        let times = frame["columns"].as_array().into_iter().flatten().filter(is_time);
        Some(Self {
            times: times.filter_map(|time| Some(time["field_name"].as_str()?.to_owned())).collect(),
            indexes: levels.iter().filter_map(Value::as_str).map(str::to_owned).collect(),
            range: levels.first().and_then(|level| range(level, file.num_rows())),
        })
    }
}

/// Unless it is the plain row numbers, or other tools have changed the rows since it was written.
fn range(level: &Value, rows: i64) -> Option<(String, Steps)> {
    let (start, step) = (level["start"].as_i64()?, level["step"].as_i64()?);
    let span = level["stop"].as_i64()?.checked_sub(start)?;
    let length = span.checked_add(step - step.signum())?.checked_div(step)?;
    let name = level["name"].as_str().unwrap_or_default();
    let is_plain = (name, start, step) == ("", 0, 1);
    (length == rows && !is_plain).then(|| (name.to_owned(), Steps { start, step }))
}

impl Steps {
    pub fn at(self, row: usize) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(row as i64))
    }
}
