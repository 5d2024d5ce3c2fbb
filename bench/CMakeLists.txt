add_executable(memory_rate EXCLUDE_FROM_ALL memory_rate.cpp)
target_link_libraries(memory_rate PRIVATE doxa_engine_explicit)

add_executable(admits EXCLUDE_FROM_ALL admits.cpp)
target_link_libraries(admits PRIVATE doxa_lang_bdi)

add_executable(follows EXCLUDE_FROM_ALL follows.cpp)
target_link_libraries(follows PRIVATE doxa_lang_bdi)

add_executable(run_java EXCLUDE_FROM_ALL run_java.cpp)
target_link_libraries(run_java PRIVATE doxa_lang_bdi)
