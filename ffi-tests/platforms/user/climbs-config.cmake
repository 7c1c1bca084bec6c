include(CMakeFindDependencyMacro)
find_dependency(dripfeed)
include("${CMAKE_CURRENT_LIST_DIR}/climbs-targets.cmake")
