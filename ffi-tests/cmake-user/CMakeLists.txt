cmake_minimum_required(VERSION 3.13)
project(stream C)

find_package(dripfeed 0.1 REQUIRED)
add_executable(stream stream.c)
target_link_libraries(stream PRIVATE dripfeed::dripfeed)
