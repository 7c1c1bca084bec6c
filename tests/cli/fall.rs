//! `fall` and `climb`, and the English names of the other problems.

use crate::run::{Folder, piped};

#[test]
fn the_default_is_the_maximum_drawdown() {
    let pressures = "7  900 905 880 882 860 870 850";
    piped("drawdown --json", pressures)
        .prints(r#"{"problem":"fall","answer":55,"count":7,"from":2,"to":7}"#);
    piped("fall --tolerance 3 --explain", pressures)
        .prints("45\nThe largest fall runs from value 2 to value 5 of 7.");
    piped("fall --explain", "3  1 1 2")
        .prints("0\nNo value is below the one before it, so there is no fall.");
    piped("fall", format!("2  {} {}", i64::MAX, i64::MIN)).prints(&u64::MAX.to_string());
}

#[test]
fn a_climb_is_the_mirror_of_a_fall_and_uspon_keeps_the_contests_rule() {
    let heights = "7  -900 -905 -880 -882 -860 -870 -850";
    piped("climb --json", heights)
        .prints(r#"{"problem":"uspon","answer":55,"count":7,"from":2,"to":7}"#);
    piped("uspon", heights).prints("25");
    for command in ["climb", "uspon"] {
        piped(&format!("{command} --tolerance 3"), heights).prints("45");
        piped(&format!("{command} --tolerance any"), heights).prints("55");
    }
}

#[test]
fn a_fall_across_files_keeps_its_labels() {
    let folder = Folder::with(&[
        ("a", b"day,close\nmon,10\ntue,12.5\n"),
        ("b", b"day,close\nwed,11\nthu,7.25\nfri,9\n"),
    ]);
    let json = folder.run("dripfeed fall a b --column close --label day --json").stdout;
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let fields = ["answer", "from_label", "to_label", "from_value", "to_value", "to_file"];
    assert_eq!(
        fields.map(|field| json[field].to_string()),
        ["5.25", "\"tue\"", "\"thu\"", "12.5", "7.25", "\"b\""]
    );
}

#[test]
fn english_names_answer_under_the_released_ones() {
    for (english, released) in [("climb", "uspon"), ("profit", "metoxes2"), ("closest", "pismo")] {
        let expected = piped(&format!("{released} --json"), "4  -9 1 3 8").stdout;
        assert!(expected.contains(released));
        piped(&format!("{english} --json"), "4  -9 1 3 8").prints(expected.trim_end());
    }
}
