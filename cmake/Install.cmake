include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# What a program may include. These are installed together with all that they include.
file(GLOB public_headers RELATIVE ${PROJECT_SOURCE_DIR}/src
  ${PROJECT_SOURCE_DIR}/src/api/check.hpp
  ${PROJECT_SOURCE_DIR}/src/api/replay.hpp
  ${PROJECT_SOURCE_DIR}/src/report/json.hpp
  ${PROJECT_SOURCE_DIR}/src/report/text.hpp
  ${PROJECT_SOURCE_DIR}/src/lang/bdi/plugin.hpp)
set(installed_headers "")
while(public_headers)
  list(POP_FRONT public_headers header)
  if(NOT header IN_LIST installed_headers)
    list(APPEND installed_headers ${header})
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES src/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/doxa/${folder})
    file(STRINGS src/${header} includes REGEX "^#include \"doxa/")
    list(TRANSFORM includes REPLACE "^#include \"doxa/([^\"]*)\".*" "\\1")
    list(APPEND public_headers ${includes})
  endif()
endwhile()

add_library(doxa_all INTERFACE)
set_target_properties(doxa_all PROPERTIES EXPORT_NAME doxa)
target_link_libraries(doxa_all INTERFACE doxa_api doxa_lang_bdi)
target_compile_features(doxa_all INTERFACE cxx_std_20)
add_library(doxa::doxa ALIAS doxa_all)

get_property(libraries GLOBAL PROPERTY DOXA_LIBRARIES)
list(REMOVE_ITEM libraries doxa_cli)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/doxa)
install(TARGETS doxa)
install(TARGETS doxa_all ${libraries} EXPORT doxaTargets
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/doxa
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT doxaTargets NAMESPACE doxa:: DESTINATION ${package_folder})
write_basic_package_version_file(doxaConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/doxaConfig.cmake cmake/Dependencies.cmake
  ${PROJECT_BINARY_DIR}/doxaConfigVersion.cmake DESTINATION ${package_folder})
if(TARGET doxa_mpi)
  # The program looks for it here, relative to itself.
  install(TARGETS doxa_mpi DESTINATION lib/doxa)
endif()

install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doxa)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
