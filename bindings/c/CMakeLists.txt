# Builds the C libraries with cargo. Install it and use find_package(Navbake), or use it through add_subdirectory.
cmake_minimum_required(VERSION 3.25)
project(Navbake VERSION 0.1.1 LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

option(NAVBAKE_BAKER "Build the baker as well as the runtime" ON)
set(NAVBAKE_PROFILE release CACHE STRING "The cargo profile")
set(NAVBAKE_RUST_TARGET "" CACHE STRING "Rust's name for the platform, if it is not this machine's")
set(NAVBAKE_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(NAVBAKE_CARGO_FLAGS "" CACHE STRING "More arguments for cargo build, as a list")
find_program(NAVBAKE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)

cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
string(REGEX REPLACE "^dev$" debug profile_folder "${NAVBAKE_PROFILE}")
cmake_path(APPEND NAVBAKE_TARGET_DIR ${NAVBAKE_RUST_TARGET} ${profile_folder} OUTPUT_VARIABLE built)
set(build "${NAVBAKE_CARGO}" build --profile ${NAVBAKE_PROFILE} --target-dir "${NAVBAKE_TARGET_DIR}")
if(NAVBAKE_RUST_TARGET)
  list(APPEND build --target ${NAVBAKE_RUST_TARGET})
endif()

set(libraries navquery)
set(headers "${root}/navquery/capi/include" "${CMAKE_CURRENT_SOURCE_DIR}/include")
if(NAVBAKE_BAKER)
  list(PREPEND libraries navbake)
endif()

include(cmake/NavbakeLibrary.cmake)
foreach(library IN LISTS libraries)
  navbake_import_library(${library} "${built}" "${built}" "${headers}")
  # One at a time, with the runtime last, so that it takes none of the baker's features.
  list(APPEND commands COMMAND ${build} -p ${library}-c ${NAVBAKE_CARGO_FLAGS})
  list(APPEND files ${archives} ${shared})
  install(FILES ${archives} TYPE LIB)
  install(PROGRAMS "${shared}" DESTINATION "$<IF:$<BOOL:${WIN32}>,${CMAKE_INSTALL_BINDIR},${CMAKE_INSTALL_LIBDIR}>")
endforeach()
add_custom_target(navbake_cargo ALL ${commands} BYPRODUCTS ${files} WORKING_DIRECTORY "${root}" USES_TERMINAL VERBATIM)
foreach(library IN LISTS libraries)
  add_dependencies(Navbake::${library} navbake_cargo)
  add_dependencies(Navbake::${library}_static navbake_cargo)
endforeach()

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/Navbake")
configure_package_config_file(
  cmake/NavbakeConfig.cmake.in NavbakeConfig.cmake
  INSTALL_DESTINATION "${package}"
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(NavbakeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(
  FILES cmake/NavbakeLibrary.cmake "${CMAKE_CURRENT_BINARY_DIR}/NavbakeConfig.cmake"
        "${CMAKE_CURRENT_BINARY_DIR}/NavbakeConfigVersion.cmake"
  DESTINATION "${package}")
install(FILES "${root}/navquery/capi/include/navquery.h" include/navbake.h TYPE INCLUDE)
