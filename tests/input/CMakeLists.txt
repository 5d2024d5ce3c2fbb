# A sanitizer's own needs would break the caps on memory and stack.
if(DOXA_SANITIZE)
  return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(name limits variants)
  add_test(NAME test_input_${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(test_input_${name} PROPERTIES
    ENVIRONMENT "DOXA_BUILD_DIR=${PROJECT_BINARY_DIR}" TIMEOUT 900)
endforeach()
