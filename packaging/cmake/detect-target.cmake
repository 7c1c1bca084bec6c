# What the source build and the bundle share: choosing a target, and defining dripfeed::dripfeed.
set(DRIPFEED_TARGET "" CACHE STRING "The Rust target of dripfeed's archive; empty means detect it")

# Sets `result` to the -m flags of add_compile_options. Generator expressions are left out, because
# CMake evaluates them only after configuring.
function(dripfeed_machine_flags result)
    get_directory_property(options COMPILE_OPTIONS)
    string(GENEX_STRIP "${options}" options)
    string(REPLACE "SHELL:" "" options "${options}")
    string(REGEX REPLACE "[ \t]+" ";" options "${options}")
    list(FILTER options INCLUDE REGEX "^-m")
    # These take a separate value, and say nothing about the CPU.
    list(REMOVE_ITEM options -mllvm -meabi -mthread-model)
    if(NOT "${options}" MATCHES "-m(cpu|arch)=")
        # An Arm compiler may refuse a float ABI without the CPU that goes with it.
        list(FILTER options EXCLUDE REGEX "^-mfloat-abi=")
    endif()
    set(${result} "${options}" PARENT_SCOPE)
endfunction()

# Sets `result` to DRIPFEED_TARGET, else to the Rust target that suits the compiler and its flags,
# else to "". Stops under MSVC, for which no archive of ours will do.
function(dripfeed_detect_target result)
    if(MSVC OR "${CMAKE_C_SIMULATE_ID}${CMAKE_CXX_SIMULATE_ID}" MATCHES "MSVC")
        message(FATAL_ERROR "dripfeed: this CMake project does not support MSVC. Use MinGW-w64, or build "
            "dripfeed.lib with `cargo rustc --release --lib --crate-type staticlib --no-default-features "
            "--features std,ffi` and link that.")
    endif()
    set(language CXX)
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/detect-target.cpp")
    if(CMAKE_C_COMPILER_LOADED)
        set(language C)
        set(probe "${CMAKE_CURRENT_BINARY_DIR}/detect-target.c")
    endif()

    set(target "")
    if(DRIPFEED_TARGET)
        set(target "${DRIPFEED_TARGET}")
    elseif(CMAKE_${language}_COMPILER MATCHES "xtensa-(esp32[a-z0-9]*)-elf-[^/]*$")
        # Espressif names its compiler after the chip.
        set(target "xtensa-${CMAKE_MATCH_1}-none-elf")
    else()
        dripfeed_machine_flags(flags)
        if("${CMAKE_${language}_FLAGS} ${flags}" MATCHES "-m(cpu|arch)=")
            list(APPEND flags -DHAS_CPU_FLAG)
        endif()
        configure_file("${_dripfeed_templates}/detect-target.in" "${probe}" COPYONLY)
        set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
        try_compile(_dripfeed_unused "${CMAKE_CURRENT_BINARY_DIR}/detect-target" "${probe}"
            COMPILE_DEFINITIONS ${flags} OUTPUT_VARIABLE output)
        if(output MATCHES "suits=([a-z0-9_-]+)")
            set(target "${CMAKE_MATCH_1}")
        endif()
    endif()
    set(${result} "${target}" PARENT_SCOPE)
endfunction()
set(_dripfeed_templates "${CMAKE_CURRENT_LIST_DIR}")

# Installs what `make install-static` does, but for pkg-config. A static library of the user's that is
# installed and exported needs it, because its own users must link our archive too.
function(dripfeed_install archive)
    include(GNUInstallDirs)
    set(header "${CMAKE_CURRENT_SOURCE_DIR}/include/dripfeed.h")
    file(STRINGS "${header}" VERSION REGEX "^#define DRIPFEED_VERSION ")
    string(REGEX MATCH "[0-9.]+" VERSION "${VERSION}")
    set(POINTER_SIZE "${CMAKE_SIZEOF_VOID_P}")
    if(NOT POINTER_SIZE)
        # Some toolchain files keep CMake from finding it out.
        set(POINTER_SIZE CMAKE_SIZEOF_VOID_P)
    endif()
    set(libdir "${CMAKE_INSTALL_FULL_LIBDIR}")
    set(includedir "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    foreach(name dripfeed-config.cmake dripfeed-config-version.cmake)
        configure_file("${_dripfeed_templates}/${name}.in" "package/${name}" @ONLY)
        install(FILES "${CMAKE_CURRENT_BINARY_DIR}/package/${name}"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/dripfeed")
    endforeach()
    install(FILES "${archive}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
    install(FILES "${header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
endfunction()

# Defines dripfeed::dripfeed for every directory of the build, and says which target it is for.
function(dripfeed_add_library archive target)
    # It is no alias, so that install(EXPORT) records the name that the installed package defines.
    add_library(dripfeed::dripfeed STATIC IMPORTED GLOBAL)
    set_target_properties(dripfeed::dripfeed PROPERTIES
        IMPORTED_LOCATION "${archive}"
        INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
    # The archive is one object, so without these flags a program gets every function. The chip vendors'
    # linkers drop unused code by default, and do not know them.
    if(APPLE)
        set_property(TARGET dripfeed::dripfeed PROPERTY INTERFACE_LINK_OPTIONS "LINKER:-dead_strip")
    elseif("${CMAKE_C_COMPILER_ID}${CMAKE_CXX_COMPILER_ID}" MATCHES "^(GNU|Clang|IntelLLVM)"
           AND NOT CMAKE_SYSTEM_NAME MATCHES "SunOS|AIX")
        set_property(TARGET dripfeed::dripfeed PROPERTY INTERFACE_LINK_OPTIONS "LINKER:--gc-sections")
    endif()
    dripfeed_install("${archive}")

    message(STATUS "dripfeed: using the archive for ${target}; set DRIPFEED_TARGET to choose another")
    if(NOT DRIPFEED_TARGET)
        message(STATUS "dripfeed: that choice does not see flags on targets or in generator expressions")
    endif()
endfunction()
