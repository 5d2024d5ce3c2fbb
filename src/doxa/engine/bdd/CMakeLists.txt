doxa_library(USES doxa_model LIBRARIES ext::buddy ext::gmp Threads::Threads)
