doxa_test(USES doxa_api doxa_engine_explicit)
target_sources(test_soak_hiding PRIVATE ../fleets/fleet_drafts.cpp)
