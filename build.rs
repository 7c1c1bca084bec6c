//! Decides whether the target gets vector kernels, and generates the C header for the tests.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(vector)");
    if target_has_vector_kernels() {
        println!("cargo::rustc-cfg=vector");
    }
    #[cfg(feature = "_header")]
    generate_header();
}

/// Bare metal and soft-float targets may not touch vector registers, even if the CPU has them.
fn target_has_vector_kernels() -> bool {
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let baseline = match target("ARCH").as_str() {
        "x86_64" => "sse2",
        "aarch64" => "neon",
        _ => return false,
    };
    target("OS") != "none"
        && target("ENDIAN") == "little"
        && target("FEATURE").split(',').any(|name| name == baseline)
}

/// Writes to `OUT_DIR`, because a build script must leave the source tree alone.
#[cfg(feature = "_header")]
fn generate_header() {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let mut config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid");
    config.after_includes = Some(format!(
        "\n/* The version of this header. */\n\
         #define DRIPFEED_VERSION \"{}\"\n\
         #define DRIPFEED_VERSION_MAJOR {}\n\
         #define DRIPFEED_VERSION_MINOR {}\n\
         #define DRIPFEED_VERSION_PATCH {}",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
    ));
    let mut builder = cbindgen::Builder::new().with_config(config);
    // In reading order.
    for file in ["version", "status", "machine", "uspon", "metoxes2", "pismo", "parser"] {
        builder = builder.with_src(format!("src/ffi/{file}.rs"));
    }
    let header = builder.generate().expect("the C surface parses");
    header.write_to_file(env::var("OUT_DIR").expect("Cargo sets OUT_DIR") + "/dripfeed.h");
}
