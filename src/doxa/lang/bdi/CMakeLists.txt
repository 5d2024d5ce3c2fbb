doxa_library(USES doxa_base doxa_logic doxa_model doxa_java LIBRARIES ext::unistring)
