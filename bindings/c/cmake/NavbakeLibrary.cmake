find_package(Threads REQUIRED)

# Defines Navbake::NAME and Navbake::NAME_static. Sets `shared` and `archives` to their files.
function(navbake_import_library name archive_folder dll_folder headers)
  set(static "${archive_folder}/${CMAKE_STATIC_LIBRARY_PREFIX}${name}_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
  if(WIN32)
    set(shared "${dll_folder}/${name}_c.dll")
    set(stub "${archive_folder}/${CMAKE_STATIC_LIBRARY_PREFIX}${name}_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(system kernel32 ntdll userenv ws2_32 dbghelp)
  else()
    set(shared "${archive_folder}/lib${name}_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set(stub "")
    set(system Threads::Threads ${CMAKE_DL_LIBS} m)
  endif()

  add_library(Navbake::${name} SHARED IMPORTED GLOBAL)
  set_target_properties(
    Navbake::${name}
    PROPERTIES IMPORTED_LOCATION "${shared}"
               IMPORTED_IMPLIB "${stub}"
               IMPORTED_NO_SONAME TRUE
               INTERFACE_INCLUDE_DIRECTORIES "${headers}")
  add_library(Navbake::${name}_static STATIC IMPORTED GLOBAL)
  set_target_properties(
    Navbake::${name}_static
    PROPERTIES IMPORTED_LOCATION "${static}"
               INTERFACE_LINK_LIBRARIES "${system}"
               INTERFACE_INCLUDE_DIRECTORIES "${headers}")
  set(shared "${shared}" PARENT_SCOPE)
  set(archives "${static}" ${stub} PARENT_SCOPE)
endfunction()
