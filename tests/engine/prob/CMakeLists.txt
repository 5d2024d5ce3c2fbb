doxa_test(USES doxa_api doxa_engine_prob ext::gmp THREADED)
