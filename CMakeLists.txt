# Builds dripfeed::dripfeed from source, for FetchContent or add_subdirectory. See docs/c-library.md.
cmake_minimum_required(VERSION 3.14...3.31)
project(dripfeed NONE)
if(NOT CMAKE_C_COMPILER_LOADED AND NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(C)
endif()
include(packaging/cmake/detect-target.cmake)

find_program(DRIPFEED_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT DRIPFEED_CARGO)
    message(FATAL_ERROR "dripfeed: cargo is missing: install Rust from https://rustup.rs, "
        "or use the prebuilt dripfeed-c bundle")
endif()
get_filename_component(rust_tools "${DRIPFEED_CARGO}" DIRECTORY)
find_program(DRIPFEED_RUSTC rustc HINTS "${rust_tools}" NO_CMAKE_FIND_ROOT_PATH)
find_program(DRIPFEED_SHELL sh NO_CMAKE_FIND_ROOT_PATH)
if(NOT DRIPFEED_RUSTC OR NOT DRIPFEED_SHELL)
    message(FATAL_ERROR "dripfeed: building from source needs rustc and a POSIX sh on the PATH")
endif()

dripfeed_detect_target(target)
set(build_target "${target}")
execute_process(COMMAND "${DRIPFEED_RUSTC}" -vV OUTPUT_VARIABLE rust_version)
string(REGEX MATCH "^[^-]*-" architecture "${target}")
if(NOT CMAKE_CROSSCOMPILING AND NOT DRIPFEED_TARGET AND NOT target MATCHES "windows"
   AND rust_version MATCHES "host: (${architecture}[^\r\n]*)")
    # Rust's own idea of this machine also covers musl and the BSDs.
    set(target "${CMAKE_MATCH_1}")
    set(build_target "")
elseif(NOT target)
    message(FATAL_ERROR "dripfeed: no Rust target is known for this compiler and its flags; "
        "set DRIPFEED_TARGET to one from `rustc --print target-list`")
endif()

set(cargo_folder "$ENV{CARGO_TARGET_DIR}")
if(NOT IS_ABSOLUTE "${cargo_folder}")
    set(cargo_folder "${CMAKE_CURRENT_BINARY_DIR}/cargo")
endif()
set(recipe "${CMAKE_COMMAND}" -E env "CARGO=${DRIPFEED_CARGO}" "RUSTC=${DRIPFEED_RUSTC}" "AR=${CMAKE_AR}"
    "OBJCOPY=${CMAKE_OBJCOPY}" "CARGO_TARGET_DIR=${cargo_folder}"
    "${DRIPFEED_SHELL}" "${CMAKE_CURRENT_SOURCE_DIR}/packaging/build-archive")
execute_process(COMMAND ${recipe} --check ${build_target} RESULT_VARIABLE failed ERROR_VARIABLE reason)
if(failed)
    message(FATAL_ERROR "${reason}")
endif()

# It always runs, because only Cargo knows what is out of date.
set(archive "${CMAKE_CURRENT_BINARY_DIR}/archive/libdripfeed.a")
add_custom_target(dripfeed_build ALL
    COMMAND ${recipe} "${CMAKE_CURRENT_BINARY_DIR}/archive" ${build_target}
    BYPRODUCTS "${archive}" VERBATIM)
dripfeed_add_library("${archive}" "${target}")
add_dependencies(dripfeed_archive dripfeed_build)
