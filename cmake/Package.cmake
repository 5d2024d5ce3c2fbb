# The Debian package that `./dev package` builds.

# These libraries are compiled into doxa, in whole or in part, so their notices travel with it.
# GMP, libunistring and Open MPI are only linked dynamically, and their own packages carry theirs.
file(READ LICENSE notices)
set(CPACK_DOXA_MISSING_NOTICES "")
foreach(package libbdd-dev libcadical-dev libcli11-dev libfmt-dev libutfcpp-dev libxxhash-dev
    nlohmann-json3-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(READ /usr/share/doc/${package}/copyright notice)
    string(APPEND notices "\n\n---- ${package} ----\n\n${notice}")
  else()
    list(APPEND CPACK_DOXA_MISSING_NOTICES ${package})
  endif()
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${notices}")
install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DOXA_BUILD_FOLDER ${PROJECT_BINARY_DIR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageDependencies.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The doxa authors")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
# Open MPI is for mpirun, and the others for programs that use find_package(doxa).
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "openmpi-bin, libbdd-dev, libcadical-dev, libfmt-dev, libgmp-dev, libunistring-dev, \
libxxhash-dev, nlohmann-json3-dev")
set(CPACK_PACKAGE_DESCRIPTION "doxa proves or refutes requirements about time, knowledge, strategies and
probability in models of agents, and tells each counterexample as a story.
It reads CAN, ISPL, LAbS, Gwendolen, EASS, AgentSpeak, GOAL and open systems.")
include(CPack)
