# A project that takes dripfeed from a git repository (GIT), from the bundle (BUNDLE), or else from an
# installed package.
cmake_minimum_required(VERSION 3.24)
project(user C)

# Two more places where a project may keep its CPU flags.
add_compile_options("${DIRECTORY_OPTIONS}")
add_library(board INTERFACE)
target_compile_options(board INTERFACE ${INTERFACE_OPTIONS})

include(FetchContent)
if(GIT)
    FetchContent_Declare(dripfeed GIT_REPOSITORY "${GIT}" GIT_TAG "${COMMIT}")
    FetchContent_MakeAvailable(dripfeed)
elseif(BUNDLE)
    FetchContent_Declare(dripfeed URL "${BUNDLE}")
    FetchContent_MakeAvailable(dripfeed)
else()
    find_package(dripfeed REQUIRED)
endif()

add_executable(user main.c ${BOARD_SOURCES})
target_link_libraries(user PRIVATE board dripfeed::dripfeed ${BOARD_LIBRARIES})

# The same program as a static library, for ../downstream.
if(NOT CMAKE_CROSSCOMPILING)
    add_library(climbs STATIC main.c)
    target_compile_definitions(climbs PRIVATE main=print_climb)
    target_link_libraries(climbs PRIVATE dripfeed::dripfeed)
    install(TARGETS climbs EXPORT climbs-targets)
    install(EXPORT climbs-targets DESTINATION lib/cmake/climbs)
    install(FILES climbs-config.cmake DESTINATION lib/cmake/climbs)
endif()
