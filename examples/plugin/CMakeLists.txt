cmake_minimum_required(VERSION 3.22)
project(triple LANGUAGES CXX)

if(NOT TARGET doxa::doxa)
  find_package(doxa REQUIRED)
endif()

add_executable(triple main.cpp interpreter.cpp program.cpp)
target_link_libraries(triple PRIVATE doxa::doxa)
