doxa_test(THREADED USES doxa_api doxa_lang_omas)
