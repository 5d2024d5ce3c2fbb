doxa_test(USES doxa_engine_simulate THREADED)
