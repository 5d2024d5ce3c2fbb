# Every folder with a CMakeLists.txt is one target. The folders under lang/ and engine/ are listed
# in DOXA_LANGUAGES and DOXA_ENGINES, from which api/ makes its registry.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} lang/*/CMakeLists.txt)
list(TRANSFORM lists REPLACE "lang/(.*)/CMakeLists.txt" "\\1" OUTPUT_VARIABLE DOXA_LANGUAGES)
if(NOT DEFINED DOXA_ENGINES)  # The fuzzer's build names fewer.
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} engine/*/CMakeLists.txt)
  list(TRANSFORM lists REPLACE "engine/(.*)/CMakeLists.txt" "\\1" OUTPUT_VARIABLE DOXA_ENGINES)
endif()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
