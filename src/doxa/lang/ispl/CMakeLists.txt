doxa_library(USES doxa_model)
