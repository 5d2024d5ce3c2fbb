# The Debian package that `./dev package` builds.

# These libraries are compiled into doxa, in whole or in part, so their notices travel with it.
file(READ LICENSE notices)
foreach(package libbdd-dev libcadical-dev libcli11-dev libfmt-dev libxxhash-dev nlohmann-json3-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(READ /usr/share/doc/${package}/copyright notice)
    string(APPEND notices "\n\n---- ${package} ----\n\n${notice}")
  endif()
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${notices}")
install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The doxa authors")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "openmpi-bin, libbdd-dev, libcadical-dev, libfmt-dev, libgmp-dev, libxxhash-dev, nlohmann-json3-dev")
set(CPACK_PACKAGE_DESCRIPTION "doxa proves or refutes temporal and epistemic requirements of agent programs.")
include(CPack)
