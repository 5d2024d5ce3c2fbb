doxa_test(USES doxa_java)
