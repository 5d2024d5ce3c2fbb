doxa_test(USES doxa_api doxa_lang_bdi)
