add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports an overlap inside std::string's own operator+.
  add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # The library of g++ 12 calls its own deprecated functions.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(DOXA_WERROR)
  add_compile_options(-Werror)
endif()
if(DOXA_SANITIZE)
  add_compile_options(-fsanitize=${DOXA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${DOXA_SANITIZE})
endif()
if(DOXA_SANITIZE MATCHES "thread")
  add_compile_definitions(DOXA_THREAD_SANITIZER)
endif()

# doxa_library(USES target... LIBRARIES target...)
#
# Makes the current folder under src/doxa/ one library: lang/can becomes doxa_lang_can.
function(doxa_library)
  cmake_parse_arguments(arg "" "" "USES;LIBRARIES" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" name ${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|module)\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
  set_property(GLOBAL APPEND PROPERTY DOXA_LIBRARIES ${name})
endfunction()

# doxa_test(USES target... [THREADED])
#
# Makes the current folder under tests/ one GoogleTest program: lang/can becomes test_lang_can.
# THREADED programs also run under ThreadSanitizer.
function(doxa_test)
  cmake_parse_arguments(arg "THREADED" "" "USES" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" name "test_${folder}")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${arg_USES} test_support)
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-Og>)  # Quicker to build.
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "DOXA_BUILD_DIR=${PROJECT_BINARY_DIR}" TIMEOUT 900)
  if(arg_THREADED)
    set_tests_properties(${name} PROPERTIES LABELS threaded)
    add_dependencies(threaded_tests ${name})
  endif()
endfunction()

# doxa_java_library(TARGET FOLDER NAMESPACE FUNCTION)
#
# Builds the Java files under FOLDER into TARGET, as what NAMESPACE::FUNCTION() returns. That is done
# while configuring, so that the linter, which builds nothing, finds the result too.
function(doxa_java_library target folder namespace function)
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*.java)
  set(files "")
  foreach(path IN LISTS paths)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${path})
    file(READ ${root}/${path} text)
    string(APPEND files "{\"${path}\", R\"java_file(${text})java_file\"sv},\n")
  endforeach()
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${folder}/${function}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/java_files.cpp.in ${generated} @ONLY)
  target_sources(${target} PRIVATE ${generated})
  set_source_files_properties(${generated} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
