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
            folder.run(&format!("{save}; {merge}")).prints(whole.trim_end());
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
