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
# else to "".
function(dripfeed_detect_target result)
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
        configure_file("${_dripfeed_probe}" "${probe}" COPYONLY)
        set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
        try_compile(_dripfeed_unused "${CMAKE_CURRENT_BINARY_DIR}/detect-target" "${probe}"
            COMPILE_DEFINITIONS ${flags} OUTPUT_VARIABLE output)
        if(output MATCHES "suits=([a-z0-9_-]+)")
            set(target "${CMAKE_MATCH_1}")
        endif()
    endif()
    set(${result} "${target}" PARENT_SCOPE)
endfunction()
set(_dripfeed_probe "${CMAKE_CURRENT_LIST_DIR}/detect-target.in")

# Defines dripfeed::dripfeed for every directory of the build, and says which target it is for.
function(dripfeed_add_library archive target)
    add_library(dripfeed_archive STATIC IMPORTED GLOBAL)
    set_target_properties(dripfeed_archive PROPERTIES
        IMPORTED_LOCATION "${archive}"
        INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
    # The archive is one object, so without this a chip gets every function. The vendors' linkers
    # drop unused sections by default, and do not know the flag.
    if(target MATCHES "-none" AND NOT "${CMAKE_C_COMPILER_ID}${CMAKE_CXX_COMPILER_ID}" MATCHES "ARM|IAR|TI")
        set_target_properties(dripfeed_archive PROPERTIES INTERFACE_LINK_OPTIONS "LINKER:--gc-sections")
    endif()
    add_library(dripfeed::dripfeed ALIAS dripfeed_archive)

    message(STATUS "dripfeed: using the archive for ${target}; set DRIPFEED_TARGET to choose another")
    if(NOT DRIPFEED_TARGET)
        message(STATUS "dripfeed: that choice does not see flags on targets or in generator expressions")
    endif()
endfunction()
