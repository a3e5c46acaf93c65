//! Typed cells that each reader of tables turns into text in its own way.

/// One spelling for all those of a boolean, a time or a float32, and `None` for other text.
pub(super) fn common(cell: &str) -> Option<String> {
    let truth = ["true", "false"].into_iter().find(|truth| truth.eq_ignore_ascii_case(cell));
    truth.map(str::to_owned).or_else(|| time(cell)).or_else(|| single(cell))
}

/// Without the parts that are zero: an offset, a fraction of a second, or the time of day.
fn time(cell: &str) -> Option<String> {
    let (date, rest) = cell.split_at_checked("2000-01-01".len())?;
    let fits = |(at, byte): (usize, u8)| match at {
        4 | 7 => byte == b'-',
        _ => byte.is_ascii_digit(),
    };
    let clock = rest.strip_prefix([' ', 'T']).or(rest.is_empty().then_some("00:00:00"))?;
    let clock = ["+00:00", "UTC", "Z"].iter().fold(clock, |it, utc| it.trim_end_matches(utc));
    let (seconds, fraction) = clock.trim_end().split_once('.').unwrap_or((clock.trim_end(), ""));
    let is_time = date.bytes().enumerate().all(fits) && seconds.contains(':');
    is_time.then(|| format!("{date} {seconds}.{}", fraction.trim_end_matches('0')))
}

/// Some readers widen a float32 first, and write 0.1 as `0.10000000149011612`.
fn single(cell: &str) -> Option<String> {
    let wide = cell.parse::<f64>().ok().filter(|wide| wide.fract().abs() > 0.0)?;
    let narrow = wide as f32;
    [narrow.to_string(), f64::from(narrow).to_string()]
        .iter()
        .any(|spelling| spelling == cell)
        .then(|| narrow.to_string())
}

#[cfg(test)]
mod tests {
    use super::common;

    #[test]
    fn only_the_spellings_of_one_value_agree() {
        let values: [&[&str]; 7] = [
            &["true", "True", "TRUE"],
            &["false", "False"],
            &["2020-01-10", "2020-01-10 00:00:00", "2020-01-10 00:00:00.000 +00:00"],
            &["2020-01-10 00:00:10", "2020-01-10T00:00:10.000000Z", "2020-01-10 00:00:10 UTC"],
            &["2020-01-10 00:00:10.5", "2020-01-10 00:00:10.500+00:00"],
            &["2020-01-10 00:00:00+01:00"],
            &["0.1", "0.10000000149011612"],
        ];
        for (at, own) in values.iter().enumerate() {
            assert!(
                own.iter().all(|cell| common(cell).is_some() && common(cell) == common(own[0]))
            );
            assert!(values[..at].iter().all(|other| common(other[0]) != common(own[0])));
        }
        for text in ["", "yes", "1.0", "1.10", "0.1000000001", "2020-01-10 late", "ééééééé", "inf"]
        {
            assert_eq!(common(text), None, "{text}");
        }
    }
}
