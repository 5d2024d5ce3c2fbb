doxa_library(USES doxa_base doxa_logic doxa_model doxa_engine_explicit LIBRARIES ${CMAKE_DL_LIBS})

# Open MPI is reached through a module that is loaded only under mpirun, so that doxa neither needs
# the library nor pays for loading it.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX QUIET)
if(MPI_CXX_FOUND)
  add_library(doxa_mpi MODULE module.cpp)
  target_include_directories(doxa_mpi PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(doxa_mpi PRIVATE MPI::MPI_CXX)
  set_target_properties(doxa_mpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(doxa_engine_distributed doxa_mpi)
endif()
