# Gives dripfeed::dripfeed from the prebuilt archive that suits the compiler and its flags.
cmake_minimum_required(VERSION 3.14...3.31)
project(dripfeed NONE)
if(NOT CMAKE_C_COMPILER_LOADED AND NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(C)
endif()
include(detect-target.cmake)

dripfeed_detect_target(target)
set(archive "${CMAKE_CURRENT_SOURCE_DIR}/lib/${target}/libdripfeed.a")
if(NOT target OR NOT EXISTS "${archive}")
    file(GLOB present RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/lib" "${CMAKE_CURRENT_SOURCE_DIR}/lib/*")
    list(JOIN present ", " present)
    message(FATAL_ERROR "dripfeed: no prebuilt archive fits this compiler and its flags. "
        "There are archives for ${present}. If one of them does fit, name it in DRIPFEED_TARGET; "
        "otherwise build dripfeed from source.")
endif()
dripfeed_add_library("${archive}" "${target}")
