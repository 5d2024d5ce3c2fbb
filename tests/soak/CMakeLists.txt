doxa_test(USES doxa_api doxa_engine_bdd doxa_engine_explicit doxa_lang_omas)
target_sources(test_soak PRIVATE ../engine/first_order/naive_open_system.cpp)
