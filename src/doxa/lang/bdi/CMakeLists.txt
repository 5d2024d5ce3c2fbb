doxa_library(USES doxa_base doxa_logic doxa_model doxa_java LIBRARIES ext::unistring)
doxa_java_library(doxa_lang_bdi jvm/library doxa::bdi::jvm host_files)
doxa_java_library(doxa_lang_bdi mcapl/library doxa::bdi::mcapl api_files)
doxa_java_library(doxa_lang_bdi jason/library doxa::bdi::jason api_files)
