doxa_library(USES doxa_base)
