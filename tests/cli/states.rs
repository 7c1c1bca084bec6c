use crate::run::{Folder, piped};

const USPON: &[u8] = include_bytes!("../data/states/uspon-v1.state");
const PISMO: &[u8] = include_bytes!("../data/states/pismo-v1.state");

#[test]
fn shards_merge_to_the_whole() {
    let folder = Folder::with(&[("a", b"9 1 2"), ("b", b""), ("c", b"5"), ("d", b"-7 3")]);
    for problem in ["uspon", "metoxes2", "pismo"] {
        let whole = piped(&format!("{problem} --json"), "6 9 1 2 5 -7 3").stdout;
        let save = format!(
            "for shard in a b c d; do dripfeed {problem} --no-count $shard --save-state $shard.state; done"
        );
        for merge in [
            "dripfeed merge --json a.state b.state c.state d.state",
            "cat ?.state | dripfeed merge --json",
            "dripfeed merge a.state - --save-state a.state < c.state && dripfeed merge a.state d.state --json -o out && cat out",
        ] {
            folder.run(&format!("{save}; {merge}")).remarks(
                whole.trim_end(),
                if merge.contains("- --save") { &[] } else { &["holds no values"] },
            );
        }
    }
}

#[test]
fn merge_refuses_with_the_cause() {
    piped("merge", "").fails(&["no saved state"]);
    piped("merge", "3 1 2 3\n").fails(&["state 1", "not a saved state"]);
    piped("merge", [USPON, &USPON[..50]].concat()).fails(&["state 2", "cut short"]);
    piped("merge", [USPON, PISMO].concat()).fails(&[
        "state 2",
        "another problem",
        "pismo",
        "uspon",
    ]);
    for state in [USPON, PISMO] {
        for at in 0..state.len() {
            let mut changed = state.to_vec();
            changed[at] ^= 0x82;
            piped("merge", changed).fails(&["damaged"]);
        }
    }
    let mut newer = USPON[..88].to_vec();
    newer[4] = 2;
    newer.extend(crc32fast::hash(&newer).to_le_bytes());
    piped("merge", newer).fails(&["newer"]);

    let folder = Folder::with(&[("state", USPON), ("empty", b"")]);
    folder.run("dripfeed merge state empty").fails(&["empty: there is no saved state"]);
    folder.run("echo 0 | dripfeed uspon --save-state - | dripfeed merge").fails(&["no values"]);
}

#[test]
fn files_and_their_states_give_what_the_joined_file_gives() {
    let mut rng = fastrand::Rng::with_seed(1);
    let parts = [40, 2, 90].map(|rows| {
        (0..rows).map(|_| format!("{}.{}\n", rng.i32(-30..=40), rng.u8(0..10))).collect::<String>()
    });
    // Each table has a layout of its own.
    let tables = [
        format!("v\n{}", parts[0]),
        format!(
            "a;v\n{}",
            parts[1]
                .lines()
                .map(|value| format!("x;{}\n", value.replace('.', ",")))
                .collect::<String>()
        ),
        format!("v\tb\r\n{}", parts[2].replace('\n', "\tx\r\n")),
    ];
    let folder = Folder::with(&[]);
    for (name, (list, table)) in ["a", "b", "c"].into_iter().zip(parts.iter().zip(&tables)) {
        std::fs::write(
            folder.path(&format!("{name}.list")),
            format!("{}\n{list}", list.lines().count()),
        )
        .unwrap();
        std::fs::write(folder.path(&format!("{name}.table")), table).unwrap();
    }
    let backwards: String =
        parts.iter().flat_map(|part| part.split_inclusive('\n').rev()).collect();
    for problem in [
        "uspon",
        "uspon --tolerance 20.5",
        "fall",
        "fall --tolerance 20.5",
        "metoxes2",
        "metoxes2 --prices",
        "pismo",
    ] {
        for (kind, flags, joined) in [
            ("list", "--decimals 1", parts.concat()),
            ("table", "--column v", parts.concat()),
            ("table", "--column v --reverse", backwards.clone()),
        ] {
            let whole = piped(&format!("{problem} --no-count --decimals 1 --json"), joined).stdout;
            let several = folder.run(&format!("dripfeed {problem} {flags} --json ?.{kind}"));
            assert!(
                several.stdout.starts_with(whole.trim_end().strip_suffix('}').unwrap()),
                "{whole} {several:?}"
            );
            assert!(several.stderr.contains("3 files are read as one series"));
            let save = format!(
                "for file in ?.{kind}; do dripfeed {problem} {flags} $file --save-state -; done 2> notes"
            );
            folder.run(&format!("{save} | dripfeed merge --json")).prints(whole.trim_end());
        }
    }
}

#[test]
fn a_state_of_decimals_loads_as_it_was_saved() {
    const GOLDEN: &[u8] = include_bytes!("../data/states/prices-decimals-v1.state");
    let folder = Folder::with(&[("golden", GOLDEN)]);
    folder
        .run("echo 3  5.5 -0.25 8 | dripfeed metoxes2 --prices --decimals 2 --save-state new && dripfeed merge golden --json")
        .prints(r#"{"problem":"metoxes2","answer":8.25,"count":3,"from":2,"to":3}"#);
    assert_eq!(folder.read("new"), GOLDEN);
    assert_eq!(
        <dripfeed::Prices as dripfeed::Machine>::load(GOLDEN),
        Err(dripfeed::StateError::OtherProblem)
    );
    for at in 0..GOLDEN.len() {
        let mut changed = GOLDEN.to_vec();
        changed[at] ^= 0x80;
        piped("merge", changed).fails(&["damaged"]);
    }
}

#[test]
fn merge_mixes_nothing() {
    for (earlier, later, words) in [
        (
            "uspon",
            "uspon --tolerance 0",
            "another problem: uspon --tolerance 0, after states of uspon",
        ),
        ("metoxes2 --prices", "metoxes2", "another problem"),
        (
            "uspon --tolerance any",
            "uspon --tolerance 2",
            "tolerance: uspon --tolerance 2, after states of uspon --tolerance any",
        ),
        ("uspon --tolerance 2", "fall --tolerance 2", "another problem: fall --tolerance 2"),
        ("fall", "fall --tolerance 2", "fall --tolerance 2, after states of fall --tolerance any"),
        ("pismo", "pismo --decimals 2", "pismo --decimals 2, after states of pismo --decimals 0"),
    ] {
        let script = format!(
            "for flags in '{earlier}' '{later}'; do echo 2 1 5 | dripfeed $flags --save-state -; done | dripfeed merge"
        );
        Folder::with(&[]).run(&script).fails(&["state 2", words]);
    }
}
