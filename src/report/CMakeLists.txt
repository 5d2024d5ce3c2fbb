doxa_library(USES doxa_base doxa_logic doxa_model LIBRARIES nlohmann_json::nlohmann_json)
