find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME test_tools COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tools_test.py)
