doxa_test(USES doxa_api)
