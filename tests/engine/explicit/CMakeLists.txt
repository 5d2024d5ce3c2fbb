doxa_test(USES doxa_engine_explicit THREADED)
