//! The committed header against the one that `build.rs` generates.

use std::{env, fs};

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/dripfeed.h"));

#[test]
fn the_committed_header_is_fresh() {
    if env::var_os("DRIPFEED_WRITE_HEADER").is_some() {
        fs::write("include/dripfeed.h", GENERATED).unwrap();
    }
    let committed = fs::read_to_string("include/dripfeed.h").unwrap();
    assert!(committed == GENERATED, "include/dripfeed.h is stale: run `make header`");
}

/// An enum's size would depend on `-fshort-enums`.
#[test]
fn the_header_has_no_enum() {
    assert!(!GENERATED.contains("enum"));
}

#[test]
fn the_header_speaks_only_c() {
    for term in ["Rust", "Option", "MaybeUninit", "usize", "i64", "u64", "panic", "Safety"] {
        assert!(!GENERATED.contains(term), "the header mentions {term}");
    }
}
