# Links the static library that ../user has installed, and knows nothing of dripfeed.
cmake_minimum_required(VERSION 3.24)
project(downstream C)

find_package(climbs REQUIRED)
add_executable(downstream main.c)
target_link_libraries(downstream PRIVATE climbs)
