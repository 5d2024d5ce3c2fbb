find_package(GTest REQUIRED)
add_custom_target(threaded_tests)

add_library(test_support STATIC support/lasso.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC doxa_evidence GTest::gtest_main)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
