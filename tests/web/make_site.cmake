# cmake -DLARDER=COMMAND -P make_site.cmake publishes two releases to `site`, and leaves the first in `shipped`.
function(larder)
    execute_process(COMMAND ${LARDER} ${ARGN} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE keys release release.pack shipped site)
file(WRITE release/larder.toml "[[bundle]]\nname = 'first'\ninclude = ['ship.txt']\n"
    "[[bundle]]\nname = 'later'\ninclude = ['later']\ndelivery = 'on_demand'\n")
file(WRITE release/later/level.txt "A level that comes on demand")
larder(keygen -o keys)
foreach(ship old new)
    file(WRITE release/ship.txt "${ship} ship")
    larder(pack release -o release.pack)
    larder(publish release.pack -o site --key keys/larder.key)
    if(ship STREQUAL old)
        larder(fetch site -o shipped --trust keys/public.txt)
    endif()
endforeach()
