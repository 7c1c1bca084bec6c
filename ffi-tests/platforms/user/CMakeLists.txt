# A project that takes dripfeed from a git repository (GIT) or from the bundle (BUNDLE).
cmake_minimum_required(VERSION 3.24)
project(user C)

include(FetchContent)
if(GIT)
    FetchContent_Declare(dripfeed GIT_REPOSITORY "${GIT}" GIT_TAG "${COMMIT}")
else()
    FetchContent_Declare(dripfeed URL "${BUNDLE}")
endif()
FetchContent_MakeAvailable(dripfeed)

add_executable(user main.c ${BOARD_SOURCES})
target_link_libraries(user PRIVATE dripfeed::dripfeed ${BOARD_LIBRARIES})
