doxa_test(USES doxa_lang_bdi)
