doxa_test(USES doxa_report)
