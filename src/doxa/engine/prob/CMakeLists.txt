doxa_library(USES doxa_engine_explicit LIBRARIES ext::gmp)
