doxa_test(USES doxa_model)
