include(${CMAKE_CURRENT_LIST_DIR}/LarderFind.cmake)
set(larder_dependency_scope GLOBAL)

# larder_require(NAME...) defines the target larder_dep::NAME for each library: from the parent project's targets, else
# from an installed copy, else from a pinned release.
function(larder_require)
    foreach(name IN LISTS ARGN)
        larder_find(${name})
        if(TARGET larder_dep::${name})
            continue()
        elseif(LARDER_FETCH STREQUAL "NEVER")
            message(FATAL_ERROR "Larder needs the library '${name}', which was not found, and LARDER_FETCH is NEVER. "
                "Install it, or choose fewer modules with LARDER_MODULES; see docs/installing.md.")
        endif()
        # A folder of its own keeps the C language and the library's settings away from the rest of the project.
        add_subdirectory(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fetch ${larder_BINARY_DIR}/fetched/${name})
    endforeach()
endfunction()
