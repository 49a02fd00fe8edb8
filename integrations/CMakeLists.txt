# The integrations are headers that compile in the user's project, which links its own SDL, EnTT or Dear ImGui.
add_library(larder_integrations INTERFACE)
add_library(larder::integrations ALIAS larder_integrations)
set_target_properties(larder_integrations PROPERTIES EXPORT_NAME integrations)
foreach(module core pool assets scene)
    if(TARGET larder::${module})
        target_link_libraries(larder_integrations INTERFACE larder::${module})
    endif()
endforeach()
