# What doxa's libraries link to. An installed doxa reads this file too.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# Defines the target ext::NAME for a library that ships no CMake package.
function(doxa_find_library name header)
  if(TARGET ext::${name})
    return()
  endif()
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  add_library(ext::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(ext::${name} INTERFACE ${${name}_INCLUDE_DIR})
  foreach(library IN LISTS ARGN)
    find_library(${library}_LIBRARY ${library} REQUIRED)
    target_link_libraries(ext::${name} INTERFACE ${${library}_LIBRARY})
  endforeach()
endfunction()

doxa_find_library(xxhash xxhash.h)
doxa_find_library(gmp gmpxx.h gmpxx gmp)
doxa_find_library(unistring unistr.h unistring)
doxa_find_library(buddy bdd.h bdd)
doxa_find_library(cadical cadical.hpp cadical)
