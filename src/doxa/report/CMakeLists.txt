doxa_library(USES doxa_evidence LIBRARIES nlohmann_json::nlohmann_json)

# The HTML report's sources become string literals. That is done while configuring, so that the
# linter, which builds nothing, finds the result too.
file(GLOB web_paths CONFIGURE_DEPENDS web/*.html web/*.css web/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web_paths})
set(web_files "")
foreach(path IN LISTS web_paths)
  get_filename_component(name ${path} NAME)
  file(READ ${path} text)
  string(APPEND web_files "{\"${name}\", R\"web_file(${text})web_file\"},\n")
endforeach()
configure_file(html/web_files.cpp.in web_files.cpp @ONLY)
target_sources(doxa_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
