find_package(GTest REQUIRED)
add_custom_target(threaded_tests)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
