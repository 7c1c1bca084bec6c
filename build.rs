//! Decides whether the target gets vector kernels.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(vector)");
    if target_has_vector_kernels() {
        println!("cargo::rustc-cfg=vector");
    }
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
