use std::collections::BTreeSet;
use std::fs;

use crate::sh;

fn symbols(nm_arguments: &str) -> BTreeSet<String> {
    let listing = sh(&format!(r#"cd "$PREFIX/lib"; nm -P {nm_arguments}"#));
    listing
        .lines()
        .filter_map(|line| line.split_once([' ', '@']))
        .map(|(name, _)| name.into())
        .collect()
}

#[test]
fn the_libraries_export_the_headers_functions_and_nothing_else() {
    let header = fs::read_to_string("include/dripfeed.h").unwrap();
    let declarations = header
        .lines()
        .filter(|line| line.starts_with("int32_t ") || line.starts_with("const char *"));
    let names: BTreeSet<String> = declarations
        .map(|line| line[line.find("dripfeed_").unwrap()..line.find('(').unwrap()].into())
        .collect();
    assert_eq!(names.len(), 118);
    assert_eq!(symbols("-g --defined-only libdripfeed.a"), names);
    assert_eq!(symbols("-D --defined-only libdripfeed.so"), names);
}

#[test]
fn the_libraries_need_only_memory_functions() {
    for symbol in symbols("-u libdripfeed.a") {
        assert!(
            ["memcpy", "memset", "_GLOBAL_OFFSET_TABLE_"].contains(&symbol.as_str()),
            "{symbol}"
        );
    }
    let dynamic = sh(r#"readelf -d "$PREFIX/lib/libdripfeed.so""#);
    assert!(dynamic.contains("soname: [libdripfeed.so.0]"), "{dynamic}");
    assert!(
        dynamic.lines().filter(|line| line.contains("NEEDED")).all(|line| line.contains("libc.so")),
        "{dynamic}"
    );
}

#[test]
fn destdir_stages_an_install_and_uninstall_undoes_it() {
    let output = sh(r#"stage="$PWD/a stage"
        make -s -C "$SOURCE" install DESTDIR="$stage" PREFIX=/opt/x
        (cd "$stage/opt/x"; find . ! -type d | LC_ALL=C sort; head -n 1 lib/pkgconfig/dripfeed.pc)
        make -s -C "$SOURCE" uninstall DESTDIR="$stage" PREFIX=/opt/x
        find "$stage" ! -type d"#);
    let expected = "./include/dripfeed.h
./lib/cmake/dripfeed/dripfeed-config-version.cmake
./lib/cmake/dripfeed/dripfeed-config.cmake
./lib/libdripfeed.a
./lib/libdripfeed.so
./lib/libdripfeed.so.0
./lib/pkgconfig/dripfeed.pc
prefix=/opt/x
";
    assert_eq!(output, expected);
}

#[test]
fn a_missing_cross_compiler_is_named() {
    let output = sh(
        r#"! make -s -C "$SOURCE" TARGET=thumbv6m-none-eabi CROSS_COMPILE=absent- BUILD_DIR="$PWD" 2>&1"#,
    );
    assert!(
        output.contains("absent-ar is missing") && output.contains("gcc-arm-none-eabi"),
        "{output}"
    );
}

#[test]
fn a_static_install_goes_where_it_is_told() {
    let output = sh(
        r#"make -s -C "$SOURCE" install-static DESTDIR="$PWD" prefix='/a b&c' libdir='/a b&c/lib64' includedir=/inc
        find . ! -type d | LC_ALL=C sort; head -n 3 'a b&c/lib64/pkgconfig/dripfeed.pc'"#,
    );
    let expected = "./a b&c/lib64/cmake/dripfeed/dripfeed-config-version.cmake
./a b&c/lib64/cmake/dripfeed/dripfeed-config.cmake
./a b&c/lib64/libdripfeed.a
./a b&c/lib64/pkgconfig/dripfeed.pc
./inc/dripfeed.h
prefix=/a b&c
includedir=/inc
libdir=${prefix}/lib64
";
    assert_eq!(output, expected);
}

#[test]
fn new_rustflags_rebuild_it_and_can_leave_the_kernels_out() {
    let output = sh(r#"export CARGO_TARGET_DIR="$CARGO_TARGET_DIR/flags"
        for flags in '' '--cfg dripfeed_portable'; do
            RUSTFLAGS=$flags make -s -C "$SOURCE" static
            nm "$CARGO_TARGET_DIR/libdripfeed/host/libdripfeed.a" | grep -q '8dripfeed6kernel4arch' && echo kernels || echo none
        done
        RUSTFLAGS=$flags make -s -C "$SOURCE" static CARGO=absent"#);
    let has_kernels = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));
    assert_eq!(output, if has_kernels { "kernels\nnone\n" } else { "none\nnone\n" });
}
