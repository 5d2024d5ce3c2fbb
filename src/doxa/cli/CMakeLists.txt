doxa_library(USES doxa_api doxa_report LIBRARIES CLI11::CLI11 ext::gmp)

add_executable(doxa main.cpp)
target_link_libraries(doxa PRIVATE doxa_cli)
set_target_properties(doxa PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(DOXA_SANITIZE)
  target_compile_definitions(doxa PRIVATE DOXA_SANITIZED)
endif()

# The program finds the examples relative to itself, so an installation can be moved.
include(GNUInstallDirs)
file(RELATIVE_PATH examples ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/doxa/examples)
target_compile_definitions(doxa_cli PRIVATE DOXA_EXAMPLES_FROM_PROGRAM="${examples}")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/doxa-examples SYMBOLIC)
