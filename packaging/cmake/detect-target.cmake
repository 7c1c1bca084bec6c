# Sets `result` to the Rust target that suits the compiler and its flags, or to "" if none is known.
# DRIPFEED_TARGET overrides that, as it must where the flags are set on single CMake targets.
set(DRIPFEED_TARGET "" CACHE STRING "The Rust target of dripfeed's archive; empty means detect it")

function(dripfeed_detect_target result)
    if(DRIPFEED_TARGET)
        set(${result} "${DRIPFEED_TARGET}" PARENT_SCOPE)
        return()
    endif()
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/detect-target.cpp")
    if(CMAKE_C_COMPILER_LOADED)
        set(probe "${CMAKE_CURRENT_BINARY_DIR}/detect-target.c")
    endif()
    # The compiler's own message carries the answer, so nothing has to link or run.
    file(WRITE "${probe}" [[
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && !defined(__ARM_BIG_ENDIAN)
#error suits=thumbv6m-none-eabi
#elif defined(__AVR_ARCH__) && (__AVR_ARCH__ == 5 || __AVR_ARCH__ == 51)
#error suits=avr-none
#elif __riscv_xlen == 32 && defined(__riscv_mul) && defined(__riscv_compressed) && !defined(__riscv_32e) && !defined(__linux__)
#if defined(__riscv_float_abi_soft)
#error suits=riscv32imc-unknown-none-elf
#elif defined(__riscv_float_abi_single)
#error suits=riscv32imafc-unknown-none-elf
#endif
#elif defined(__linux__) && !defined(__ANDROID__)
#if defined(__x86_64__) && defined(__LP64__)
#error suits=x86_64-unknown-linux-gnu
#elif defined(__AARCH64EL__) && defined(__LP64__)
#error suits=aarch64-unknown-linux-gnu
#elif defined(__i386__)
#error suits=i686-unknown-linux-gnu
#elif defined(__powerpc__) && !defined(__powerpc64__)
#error suits=powerpc-unknown-linux-gnu
#elif defined(__ARM_PCS_VFP) && __ARM_ARCH >= 7
#error suits=armv7-unknown-linux-gnueabihf
#elif __riscv_xlen == 64
#error suits=riscv64gc-unknown-linux-gnu
#endif
#elif defined(__MINGW64__) && defined(__x86_64__)
#error suits=x86_64-pc-windows-gnu
#elif defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__) && defined(__aarch64__)
#error suits=aarch64-apple-darwin
#elif defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__) && defined(__x86_64__)
#error suits=x86_64-apple-darwin
#endif
#error done
]])
    get_directory_property(options COMPILE_OPTIONS)
    list(FILTER options INCLUDE REGEX "^-m")
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    try_compile(_dripfeed_unused "${CMAKE_CURRENT_BINARY_DIR}/detect-target" "${probe}"
        COMPILE_DEFINITIONS ${options} OUTPUT_VARIABLE output)
    set(${result} "" PARENT_SCOPE)
    if(output MATCHES "suits=([a-z0-9_-]+)")
        set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
    endif()
endfunction()

# Defines dripfeed::dripfeed for every directory of the build.
function(dripfeed_add_library archive)
    add_library(dripfeed_archive STATIC IMPORTED GLOBAL)
    set_target_properties(dripfeed_archive PROPERTIES
        IMPORTED_LOCATION "${archive}"
        INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
    add_library(dripfeed::dripfeed ALIAS dripfeed_archive)
endfunction()
