# Ships a game, publishes a hotfix, and runs the game. cmake -DLARDER=... -DGAME=... -DWORK=... -P story.cmake
function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    set(output "${output}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE ${WORK})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/content DESTINATION ${WORK})
run(${LARDER} keygen -o keys)
run(${LARDER} pack content -o pack)
run(${LARDER} publish pack -o site --key keys/larder.key --shipped)
run(${LARDER} fetch site -o shipped --trust keys/public.txt)

file(WRITE ${WORK}/content/ship.txt "a fast ship\n")
run(${LARDER} pack content -o pack)
run(${LARDER} publish pack -o site --key keys/larder.key)

file(STRINGS ${WORK}/keys/public.txt keys REGEX "^larder-public-")
run(${GAME} shipped player site ${keys})
if(NOT output MATCHES "Release 2: a fast ship.*the first snow")
    message(FATAL_ERROR "The game did not take the update:\n${output}")
endif()
