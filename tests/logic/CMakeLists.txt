doxa_test(USES doxa_logic doxa_model)
