cmake_minimum_required(VERSION 3.22)
project(doxa VERSION 0.1.0 DESCRIPTION "A verifier for multi-agent systems" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# One translation unit per folder parses the standard headers once, which keeps a first build short.
option(CMAKE_UNITY_BUILD "Compile each folder as one translation unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
option(DOXA_TESTS "Build the tests" ON)
option(DOXA_WERROR "Treat compiler warnings as errors" OFF)
set(DOXA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
if(DOXA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
