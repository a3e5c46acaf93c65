//! Typed cells that each reader of tables turns into text in its own way.

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime};

/// One spelling for all those of a boolean, a time or a fraction, and `None` for other text.
pub(super) fn common(cell: &str) -> Option<String> {
    let truth = ["true", "false"].into_iter().find(|truth| truth.eq_ignore_ascii_case(cell));
    let truth = truth.map(str::to_owned);
    truth.or_else(|| instant(cell)).or_else(|| clock(cell)).or_else(|| fraction(cell))
}

/// In nanoseconds from 1970, which is how the finest times come from Parquet. Its reader gives
/// the others an offset of zero, whether they had one or not.
fn instant(cell: &str) -> Option<String> {
    if cell.len() >= 18 && cell.parse::<i64>().is_ok() {
        return Some(cell.into());
    }
    // The parser would also take codes such as `1-2-3`.
    let cell =
        (cell.len() >= 10 && cell.find('-') == Some(4)).then(|| cell.replacen(' ', "T", 1))?;
    let time = (cell.parse::<DateTime<FixedOffset>>().map(|time| time.naive_utc()))
        .or_else(|_| cell.parse::<NaiveDateTime>())
        .or_else(|_| cell.parse::<NaiveDate>().map(NaiveDateTime::from));
    let time = time.ok()?.and_utc();
    Some(time.timestamp_nanos_opt().map_or_else(|| time.to_string(), |nanos| nanos.to_string()))
}

fn clock(cell: &str) -> Option<String> {
    let time = cell.parse::<NaiveTime>().ok().filter(|_| cell.len() >= "00:00:00".len())?;
    Some(time.to_string())
}

/// Readers differ in where they start to use an exponent, and some widen a float32 first, to write
/// 0.1 as `0.10000000149011612`. None pads with zeros, as in the version `1.10`.
fn fraction(cell: &str) -> Option<String> {
    let wide = cell.parse::<f64>().ok().filter(|wide| wide.fract().abs() > 0.0)?;
    let narrow = wide as f32;
    let shortest = if f64::from(narrow) == wide { narrow.to_string() } else { wide.to_string() };
    (cell.contains("e-") || cell == wide.to_string()).then_some(shortest)
}

#[cfg(test)]
mod tests {
    use super::common;

    #[test]
    fn only_the_spellings_of_one_value_agree() {
        let values: [&[&str]; 10] = [
            &["true", "True", "TRUE"],
            &["false", "False"],
            &["2020-01-10", "2020-01-10 00:00:00", "2020-01-10 00:00:00.000 +00:00"],
            &["2020-01-10 00:00:10", "2020-01-10T00:00:10.000000Z", "2020-01-10 00:00:10 UTC"],
            &["2020-01-10 00:00:10.5", "2020-01-10 00:00:10.500+00:00"],
            &["2020-01-10 00:00:00+01:00", "2020-01-09 23:00:00.000 +00:00", "1578610800000000000"],
            &["9999-12-31", "9999-12-31 00:00:00"],
            &["03:04:05", "03:04:05.000000"],
            &["1e-05", "0.00001", "9.999999747378752e-06"],
            &["0.1", "0.10000000149011612"],
        ];
        for (at, own) in values.iter().enumerate() {
            assert!(
                own.iter().all(|cell| common(cell).is_some() && common(cell) == common(own[0]))
            );
            assert!(values[..at].iter().all(|other| common(other[0]) != common(own[0])));
        }
        for text in [
            "",
            "yes",
            "1.0",
            "1.10",
            "1-2-3",
            "1:2",
            "2020-01-10T10:00_v1",
            "2020-01-10 late",
            "ééééééé",
            "inf",
        ] {
            assert_eq!(common(text), None, "{text}");
        }
    }
}
