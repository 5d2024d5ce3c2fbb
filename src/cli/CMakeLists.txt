doxa_library(USES doxa_api doxa_report LIBRARIES CLI11::CLI11)

add_executable(doxa main.cpp)
target_link_libraries(doxa PRIVATE doxa_cli)
set_target_properties(doxa PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
