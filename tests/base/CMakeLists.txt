doxa_test(USES doxa_base THREADED)
