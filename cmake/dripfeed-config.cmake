# Defines dripfeed::dripfeed: the static library, or the shared one under BUILD_SHARED_LIBS.
if(NOT TARGET dripfeed::dripfeed)
    get_filename_component(_dripfeed_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
    if(BUILD_SHARED_LIBS AND EXISTS "${_dripfeed_prefix}/lib/libdripfeed.so")
        add_library(dripfeed::dripfeed SHARED IMPORTED)
        set(_dripfeed_library libdripfeed.so)
    else()
        add_library(dripfeed::dripfeed STATIC IMPORTED)
        set(_dripfeed_library libdripfeed.a)
    endif()
    set_target_properties(dripfeed::dripfeed PROPERTIES
        IMPORTED_LOCATION "${_dripfeed_prefix}/lib/${_dripfeed_library}"
        INTERFACE_INCLUDE_DIRECTORIES "${_dripfeed_prefix}/include")
    unset(_dripfeed_prefix)
    unset(_dripfeed_library)
endif()
