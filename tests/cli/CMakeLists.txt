doxa_test(USES doxa_cli)
add_dependencies(test_cli doxa)
