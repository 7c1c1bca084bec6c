//! Which heading is matched, headers that come again, and what is said about them.

use crate::run::{Folder, piped};
use crate::table_layouts::climb;

#[test]
fn the_closest_heading_wins() {
    let table = "alt (m),ALT,alt\n1,10,100\n2,20,200\n";
    climb("alt", table).prints("100");
    climb("ALT", table).prints("10");
    climb("Alt", table).fails(&["columns 2 and 3", "\"ALT\" and \"alt\""]);
    climb("alt", "alt (m),ALT\n1,10\n2,20\n").prints("10");
    for heading in ["Alt (m)", "alt[m]", "<ALT>", "[alt]"] {
        climb("alt", format!("t,{heading}\n1,5\n2,7\n")).remarks("2", &[heading]);
    }
    climb("alt", "t alt (m) alt (ft)\n1 5 16\n").fails(&["\"alt (m)\" and \"alt (ft)\""]);
    climb("@time", "@time,v\n1,5\n3,7\n").prints("2");
}

#[test]
fn a_word_of_a_heading_does_not_change_the_delimiter() {
    let table = "name, temp, peak power\nCard Mk 30, 40, 7\nCard Mk 30, 45, 9\n";
    climb("power", table).fails(&["did you mean --column 'peak power'?"]);
    climb("power~(W) -q", "power (W)\n5 W\nNA\n7 W\n").prints("2");
    climb("t", "t v,C\n1 20,5\n4 21,5\n").prints("3");
}

#[test]
fn a_miss_suggests_the_nearest_for_the_flag_that_missed() {
    let table = b"Stra\xDFe;H\xF6he\na;1\nb;2\n";
    climb("hohe", table).fails(&["\"Straße\", \"Höhe\"", "--column Höhe?"]);
    climb("2 --label strase", table).fails(&["--label Straße?"]);
    climb("2 --where strase=a", table).fails(&["--where Straße=a?"]);
}

#[test]
fn a_comment_above_its_units_is_no_prose() {
    climb("v", "#t v\n#s m\n1 5\n2 7\n").remarks("2", &["note"]);
    climb("v", "# t v\n# measured twice\n1 5\n2 7\n").fails(&["may be a sentence", "--column 2"]);
}

#[test]
fn a_header_comes_again_by_name_by_number_and_within_lines() {
    let header = "procs ---memory--- -io-\n r b free bi\n";
    let table = format!("{header}1 0 900 0\n{header}0 3 950 0\n");
    for (flags, answer) in [("free", "50"), ("b", "3"), ("3", "50"), ("free --lines 3-6", "50")] {
        let ran = climb(flags, &table);
        assert_eq!(ran.stdout.trim_end(), answer, "{ran:?}");
        assert!(ran.stderr.contains("2 repeated header rows"), "{ran:?}");
    }
    climb("höhe", "t,Höhe\n1,5\nt,HÖHE\n2,7\n").remarks("2", &["repeated header"]);
}

#[test]
fn two_headings_start_another_table_unless_they_are_prose() {
    let table = |row| format!("time temp rh\n1 5 9\n2 7 9\n{row}\n3 9 9\n");
    climb("temp --skip-bad", table("time wind temp")).fails(&[
        "line 4",
        "--lines 2-3",
        "--lines 5-",
    ]);
    climb("temp --skip-bad", table("temp lost at time 3")).remarks("4", &["1 bad row"]);
    climb("temp", table("# temp against time")).remarks("4", &["1 comment"]);
}

#[test]
fn a_trailing_delimiter_hides_no_shifted_cells() {
    let table = "t,v,\n1,1,100,\n2,1,200,\n3,990,\n4,995,\n5,1,300,\n";
    climb("v", table).fails(&["line 2"]);
    climb("v --skip-bad", table).remarks("5", &["3 bad rows"]);
}

#[test]
fn explain_says_what_was_read() {
    let last_line = |flags: &str, table| {
        piped(&format!("pismo --explain {flags}"), table).stdout.lines().last().unwrap().to_owned()
    };
    let read = r#"Read column 2, "v", separated by semicolons, starting with "1,5" on line 4."#;
    for flags in ["--column v", "--column 2", "--column v --every 1"] {
        assert_eq!(last_line(flags, "t;v\ns;m\n1;NA\n2;1,5\n3;4\n"), read);
    }
    let read = r#"Read the named value, "v", starting with "5" on line 1."#;
    assert_eq!(last_line("--column v", "v=5\nv=7\n"), read);
    let folder = Folder::with(&[("a", b"t,v\n1,5\n"), ("b", b"v\tt\n7\t2\n")]);
    let stdout = folder.run("dripfeed pismo a b --column v --explain").stdout;
    assert!(
        stdout.contains("Read a, column 2,") && stdout.contains("Read b, column 1,"),
        "{stdout}"
    );
}

#[test]
fn headings_in_any_common_encoding_are_text() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
    for (encoding, date, name) in [
        (WINDOWS_1252, "Datum", "Höhe"),
        (WINDOWS_1252, "date", "Price (£)"),
        (WINDOWS_1252, "t", "µg/m³"),
        (WINDOWS_1253, "Ημερομηνία", "Τιμή"),
        (WINDOWS_1251, "Дата", "Цена"),
        (GBK, "日期", "收盘价"),
        (SHIFT_JIS, "日付", "終値"),
    ] {
        let table = encoding.encode(&format!("{date};{name}\r\n1;5\r\n2;7\r\n")).0.into_owned();
        climb(&name.replace(' ', "~"), table).prints("2");
    }
}

#[test]
fn the_first_accent_may_come_late_and_on_any_thread() {
    let rows = "Rome;5\n".repeat(600_000);
    let (legacy, utf8) = (&b"Z\xFCrich;\x801\xA0234\n"[..], "Zürich;€1\u{A0}234\n".as_bytes());
    for late in [legacy, utf8] {
        let table = [b"city;v\n", rows.as_bytes(), late, rows.as_bytes()].concat();
        let folder = crate::run::Folder::with(&[("t", &table)]);
        for threads in [1, 4] {
            let run = |flags| {
                folder
                    .run(&format!("dripfeed climb t --column v --threads {threads} {flags}"))
                    .stdout
            };
            assert!(
                run("--label city --explain")
                    .starts_with("1229\nThe largest climb runs from \"Rome\" to \"Zürich\"")
            );
            assert!(run("--where city=Zürich --json").contains(r#""count":1,"#));
        }
    }
}
