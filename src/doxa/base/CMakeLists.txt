doxa_library(USES fmt::fmt Threads::Threads LIBRARIES ext::xxhash $<BUILD_INTERFACE:ext::utfcpp>)
