//! Decides which fast paths the target gets, and generates the C header for the tests.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(vector)");
    println!("cargo::rustc-check-cfg=cfg(steps)");
    if target_is_large() || cfg!(feature = "cli") {
        println!("cargo::rustc-cfg=steps");
    }
    println!("cargo::rustc-check-cfg=cfg(folds)");
    if target_is_host() {
        println!("cargo::rustc-cfg=folds");
    }
    if target_is_large() && target_has_vectors() {
        println!("cargo::rustc-cfg=vector");
    }
    #[cfg(feature = "_header")]
    generate_header();
}

fn target(key: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default()
}

/// Small systems cannot spare the stack that `src/kernel/steps` and the vector kernels need, and
/// `--cfg dripfeed_portable` says so of any other.
fn target_is_large() -> bool {
    !target_is_small_system() && env::var_os("CARGO_CFG_DRIPFEED_PORTABLE").is_none()
}

fn target_is_small_system() -> bool {
    ["none", "nuttx", "uefi", "rtems", "espidf"].contains(&target("OS").as_str())
}

/// A host folds slices in 64-bit arithmetic, even without vectors, and can spare the code.
fn target_is_host() -> bool {
    !target_is_small_system() && (target("POINTER_WIDTH") == "64" || target_has_vectors())
}

/// Soft-float targets may not touch vector registers, even if the CPU has them.
fn target_has_vectors() -> bool {
    let baseline = match target("ARCH").as_str() {
        "x86_64" => "sse2",
        "aarch64" => "neon",
        _ => return false,
    };
    target("ENDIAN") == "little" && target("FEATURE").split(',').any(|name| name == baseline)
}

/// Writes to `OUT_DIR`, because a build script must leave the source tree alone.
#[cfg(feature = "_header")]
fn generate_header() {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let out_dir = env::var("OUT_DIR").expect("Cargo sets OUT_DIR");
    let mut config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid");
    config.after_includes = config.after_includes.map(|text| {
        text.replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("@MAJOR@", env!("CARGO_PKG_VERSION_MAJOR"))
            .replace("@MINOR@", env!("CARGO_PKG_VERSION_MINOR"))
            .replace("@PATCH@", env!("CARGO_PKG_VERSION_PATCH"))
    });
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs");
    let mut header = Vec::new();
    builder.generate().expect("the C surface parses").write(&mut header);
    let header = String::from_utf8_lossy(&header)
        .replace("DRIPFEED_MUST_CHECK int32_t", "DRIPFEED_MUST_CHECK\nint32_t");
    std::fs::write(format!("{out_dir}/dripfeed.h"), header).expect("OUT_DIR is writable");
}
