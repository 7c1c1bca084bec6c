//! What detection finds in small tables: the delimiter, the header, the body and the spelling.

use dripfeed::cli::table::{Cause, Flaw, HeaderQuirk, Options, Topic};

use crate::reading::{layout, read};

/// Values keep two decimals. An empty `delimiter` is left to detection.
fn options(column: &str, delimiter: &str) -> Options {
    Options {
        delimiter: delimiter.parse().ok(),
        decimals: Some(2),
        ..Options::new(column.parse().unwrap())
    }
}

fn values(text: &str, column: &str, delimiter: &str) -> Result<Vec<i64>, Cause> {
    read(text, options(column, delimiter)).map(|(values, _)| values)
}

#[test]
fn numbers_dates_and_the_header_decide_the_delimiter() {
    for (text, column, delimiter) in [
        ("day,v,status\n1,5,OK;200\n2,7,OK;404\n", "2", ","),
        ("day v status\n11 15 OK;2\n12 17 OK;4\n", "2", "space"),
        ("North,upper deck\n1;1,5\n2;4,25\n", "2", ";"),
        ("2024-01-01,5,a;200\n2024-01-02,7,a;404\n", "2", ","),
        ("Sales for 2024\nval\n6 151\n7 283\n", "1", "none"),
        ("a;20 C\nb;21 C\n", "2", ";"),
        ("sep=~\n1,5~2\n", "1", "~"),
    ] {
        let found = layout(text, options(column, "")).unwrap().source.delimiter;
        assert_eq!(found, delimiter.parse().unwrap(), "{text}");
    }
}

#[test]
fn no_heading_is_split_to_find_a_name() {
    let found = values("id, name, peak power\n1, Card Mk 30, 5 W\n", "peak", "");
    let Err(Cause::NoSuchName(names)) = found else { panic!("{found:?}") };
    assert_eq!(names.nearest.unwrap().bytes(), b"peak power");
}

#[test]
fn two_good_delimiters_are_an_error() {
    assert_eq!(values("12,5\n13,75\n", "1", ""), Err(Cause::UnclearComma));
    assert_eq!(values("1 200\n2 300\n", "1", ""), Err(Cause::UnclearSpace));
}

#[test]
fn the_last_heading_above_numbers_counts() {
    for (text, name, expected) in [
        ("Temp,25\ntime,temp\ns,C\n0,1\ntime,temp\n1,2\n", "temp", [100, 200]),
        ("day,kind,fee\n1,fee,5\n2,tax,7\n", "fee", [500, 700]),
    ] {
        assert_eq!(values(text, name, ","), Ok(expected.into()), "{text}");
    }
    assert_eq!(values("v,w\n1,2\nt,u,v\n1,2,3\n4,5,6\n7,8,9\n", "v", ","), Ok(vec![300, 600, 900]));
    assert!(matches!(
        values("# the mean level\n1 2\n", "mean", "space"),
        Err(Cause::NoSuchName(_))
    ));
}

#[test]
fn headings_line_up_with_cells() {
    for (text, delimiter, name, column) in [
        ("t (s) v [deg C] w\n1 2 3\n", "space", "w", 2),
        ("t (s) v [deg C] w\n1 2 3\n", "space", "V [deg C]", 1),
        ("time v\n1/2/2024 1:00 PM 5\n", "space", "v", 3),
        ("time v (C) w\n2024-01-01 10:00 5 6\n", "space", "v", 2),
        ("date time v\n2024-01-01 10:00 5\n", "space", "v", 2),
        ("\"v\",\"w\"\n\"1\",5,6\n", ",", "v", 1),
    ] {
        let found = layout(text, options(name, delimiter)).unwrap().source.column;
        assert_eq!(found, Some(column), "{text}");
    }
}

#[test]
fn the_body_starts_at_a_number_or_below_a_named_header_at_a_key() {
    assert_eq!(values("t,v\ns,m\n1,ERR\n2,5\n", "2", ","), Ok(vec![500]));
    let by_name = values("t,v\ns,m\n1,ERR\n2,5\n", "v", ",");
    assert!(matches!(by_name, Err(Cause::BadRow(Flaw::NotANumber, _))));
    let with_gap = read("t,v\na,NA\nb,5\n", options("v", ","));
    assert_eq!(with_gap, Ok((vec![500], vec![Topic::Missing])));
}

/// The first value, whether a number above it is noted as skipped, and whether its row draws a
/// warning for starting with text.
fn body_start(text: &str, column: &str) -> (i64, bool, bool) {
    let (values, topics) = read(text, options(column, ",")).unwrap();
    (
        values[0] / 100,
        topics.iter().any(|topic| matches!(topic, Topic::Preamble { has_numbers: true, .. })),
        topics.iter().any(|topic| matches!(topic, Topic::Header(HeaderQuirk::LabelledData, _))),
    )
}

#[test]
fn labelled_numbers_are_preamble_unless_headings_lie_above_them() {
    assert_eq!(body_start("Gain,10\n1,5\n2,6\n", "2"), (5, true, false));
    assert_eq!(body_start("A,1\nB,2\nC,3\nt,v\n1,5\n2,6\n", "2"), (5, true, false));
    assert_eq!(body_start("t,v\nTicker,7\nDate,\n1,5\n2,6\n", "v"), (5, true, false));
    assert_eq!(body_start("t,v\nOpening,7\n1,5\n2,6\n", "2"), (7, false, true));
    assert_eq!(body_start("a,1\nb,2\n3,4\n", "2"), (1, false, false));
}

#[test]
fn a_first_line_that_lacks_numbers_was_joined_halfway() {
    assert_eq!(body_start("5,40\n1,20,40\n2,21,40\n", "2"), (20, true, false));
    assert_eq!(body_start("5,40\n1,20,ok\n2,21,ok\n", "2"), (40, false, false));
}

#[test]
fn the_column_shows_the_decimal_mark_before_other_columns_do() {
    assert_eq!(values("0.5;7,870\n1;7,9\n", "2", ";"), Ok(vec![787, 790]));
    assert_eq!(values("0.5;7,870\n1;7,900\n", "2", ";"), Ok(vec![787_000, 790_000]));
    assert_eq!(values("01.02;7,870\n", "2", ";"), Err(Cause::UnclearMark));
}

#[test]
fn a_unit_counts_only_if_all_cells_share_it() {
    assert_eq!(values("1;2,5 km\n2;NA\n3;4km\n", "2", ";"), Ok(vec![250, 400]));
    for text in ["t;v\n1;2 km\n2;4 m\n", "t;v\n1;2 km\n2;4\n"] {
        assert!(matches!(values(text, "v", ";"), Err(Cause::BadRow(Flaw::OtherUnit, _))), "{text}");
    }
}
