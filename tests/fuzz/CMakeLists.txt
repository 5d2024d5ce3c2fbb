# `./dev fuzz` builds the fuzzer. Every other build runs its targets on the inputs that are kept here.
if(DOXA_SANITIZE MATCHES fuzzer)
  set(name doxa_fuzz)
  add_executable(${name} targets.cpp entry.cpp)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
else()
  set(name test_fuzz)
  add_executable(${name} targets.cpp entry.cpp replay.cpp)
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O0>)  # Quicker to build.
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(${name} PRIVATE doxa_cli)
