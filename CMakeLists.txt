# Builds dripfeed::dripfeed from source, for FetchContent or add_subdirectory. See docs/c-library.md.
cmake_minimum_required(VERSION 3.14...3.31)
project(dripfeed NONE)
if(NOT CMAKE_C_COMPILER_LOADED AND NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(C)
endif()
include(packaging/cmake/detect-target.cmake)
dripfeed_detect_target(target)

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

# Sets `result` to whether the compiler, with its flags, links what Rust builds for this machine.
function(dripfeed_links_host_objects result)
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/host-probe")
    set(source "${probe}.cpp")
    if(CMAKE_C_COMPILER_LOADED)
        set(source "${probe}.c")
    endif()
    file(WRITE "${source}" "extern char DRIPFEED_PROBE;\nint main(void) { return DRIPFEED_PROBE; }\n")
    file(WRITE "${probe}.rs" "#![no_std]\n#[no_mangle]\npub static DRIPFEED_PROBE: u8 = 0;\n")
    execute_process(COMMAND "${DRIPFEED_RUSTC}" --crate-type=lib --emit=obj -o "${probe}.o" "${probe}.rs")
    dripfeed_machine_flags(flags)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
    try_compile(_dripfeed_links "${probe}" "${source}"
        COMPILE_DEFINITIONS ${flags} LINK_OPTIONS ${flags} LINK_LIBRARIES "${probe}.o")
    set(${result} ${_dripfeed_links} PARENT_SCOPE)
endfunction()

set(may_be_host FALSE)
if(NOT CMAKE_CROSSCOMPILING AND NOT DRIPFEED_TARGET AND NOT target MATCHES "windows")
    set(may_be_host TRUE)
    if(NOT target)
        # A cross compiler, or a flag such as -mx32, can be given without telling CMake.
        dripfeed_links_host_objects(may_be_host)
    endif()
endif()
set(build_target "${target}")
execute_process(COMMAND "${DRIPFEED_RUSTC}" -vV OUTPUT_VARIABLE rust_version)
string(REGEX MATCH "^[^-]*-" architecture "${target}")
if(may_be_host AND rust_version MATCHES "host: (${architecture}[^\r\n]*)")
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
add_dependencies(dripfeed::dripfeed dripfeed_build)
