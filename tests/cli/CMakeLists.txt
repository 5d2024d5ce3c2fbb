doxa_test(USES doxa_cli)
add_dependencies(test_cli doxa)

# These run real workloads, and limit memory in ways that the sanitizers cannot live with.
if(NOT DOXA_SANITIZE)
  # The system's Python is the one that sees the system's python3-jsonschema.
  find_program(DOXA_PYTHON python3 HINTS /usr/bin REQUIRED)
  add_library(failing_malloc MODULE preload/failing_malloc.cpp)
  target_link_libraries(failing_malloc PRIVATE ${CMAKE_DL_LIBS})
  foreach(name allocation built_in_checks defaults docs faults fleets formats java_environments
               mpirun_faults renaming)
    add_test(NAME test_${name} COMMAND ${DOXA_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(test_${name} PROPERTIES
      ENVIRONMENT "DOXA_BUILD_DIR=${PROJECT_BINARY_DIR}" TIMEOUT 900)
  endforeach()
endif()
