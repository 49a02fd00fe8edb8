# Fails if the file WASM is too large once it is gzipped, as a server would send it.
set(most 200000)
file(ARCHIVE_CREATE OUTPUT ${WASM}.gz PATHS ${WASM} FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
file(SIZE ${WASM} plain)
file(SIZE ${WASM}.gz size)
message(STATUS "${WASM} is ${plain} bytes, and ${size} gzipped")
if(size GREATER_EQUAL most)
    message(FATAL_ERROR "It must stay under ${most}")
endif()
