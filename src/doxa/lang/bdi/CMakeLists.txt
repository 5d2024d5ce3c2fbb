doxa_library(USES doxa_base doxa_logic doxa_model LIBRARIES ext::unistring)
