doxa_library(USES doxa_base doxa_logic LIBRARIES ext::cadical)
