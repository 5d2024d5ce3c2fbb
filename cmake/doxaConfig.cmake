# find_package(doxa) gives the target doxa::doxa.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/doxaTargets.cmake)
