# CPack reads this once the program is built.

if(CPACK_DOXA_MISSING_NOTICES)
  message(FATAL_ERROR "The package must carry the licence notices of ${CPACK_DOXA_MISSING_NOTICES}, "
    "which are not in /usr/share/doc.")
endif()

# The package depends on what the program links to. CPack's own search would add Open MPI for the
# sake of a module that is loaded only under mpirun.
set(scratch ${CPACK_DOXA_BUILD_FOLDER}/shlibdeps)
file(WRITE ${scratch}/debian/control "")
execute_process(COMMAND dpkg-shlibdeps -O --warnings=0 ${CPACK_DOXA_BUILD_FOLDER}/doxa
  WORKING_DIRECTORY ${scratch} OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "shlibs:Depends=" "" CPACK_DEBIAN_PACKAGE_DEPENDS "${found}")
