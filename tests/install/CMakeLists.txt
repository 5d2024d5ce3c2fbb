# The example is built here too, but only for the linter: nothing depends on it.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/plugin plugin EXCLUDE_FROM_ALL)

if(NOT DOXA_SANITIZE)
  add_test(NAME test_install COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh
    ${PROJECT_BINARY_DIR})
endif()
