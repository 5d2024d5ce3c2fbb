doxa_library(USES doxa_base LIBRARIES ext::unistring $<BUILD_INTERFACE:ext::utfcpp>)
doxa_java_library(doxa_java library doxa::java standard_library_files)
