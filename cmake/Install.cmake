include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# What the manual lets a program include. These are installed together with all that they include.
set(public_headers doxa/api/check.hpp doxa/lang/bdi/agent_checks.hpp doxa/lang/bdi/plugin.hpp
  doxa/report/json.hpp doxa/report/text.hpp)
set(installed_headers "")
while(public_headers)
  list(POP_FRONT public_headers header)
  if(NOT header IN_LIST installed_headers)
    list(APPEND installed_headers ${header})
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES src/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
    file(STRINGS src/${header} includes REGEX "^#include \"doxa/")
    list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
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
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The manual links to ../examples.
file(RELATIVE_PATH examples ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/doxa/examples)
file(CREATE_LINK ${examples} ${PROJECT_BINARY_DIR}/examples-link SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/examples-link DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME examples)

# Installs what `doxa help --format FORMAT` prints, so that it always matches the program's flags.
function(doxa_install_help format name destination)
  install(CODE "
    set(folder \"${destination}\")
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
    message(STATUS \"Installing: \$ENV{DESTDIR}\${folder}/${name}\")
    file(MAKE_DIRECTORY \"\$ENV{DESTDIR}\${folder}\")
    execute_process(COMMAND \"$<TARGET_FILE:doxa>\" help --format ${format}
      OUTPUT_FILE \"\$ENV{DESTDIR}\${folder}/${name}\" COMMAND_ERROR_IS_FATAL ANY)
    file(CHMOD \"\$ENV{DESTDIR}\${folder}/${name}\"
      PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${folder}/${name}\")")
endfunction()

doxa_install_help(man doxa.1 ${CMAKE_INSTALL_MANDIR}/man1)
doxa_install_help(bash doxa ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
doxa_install_help(zsh _doxa ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
doxa_install_help(fish doxa.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
