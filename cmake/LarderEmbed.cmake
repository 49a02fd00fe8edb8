# cmake -DNAME=function -DPACK=file -DSOURCE=file.cpp -DAS_ARRAY=ON|OFF -P LarderEmbed.cmake
#
# Writes the source that builds PACK into a program, read-only and aligned to 16. larder_add_pack runs it.
cmake_minimum_required(VERSION 3.22)
file(SIZE "${PACK}" size)
set(draft "${SOURCE}.part")
file(WRITE "${draft}" "#include \"${NAME}.hpp\"\n\n")

if(AS_ARRAY)
    # Words of eight bytes, since a compiler's time and memory go by the number of elements.
    file(APPEND "${draft}" "alignas(16) static const unsigned long long larder_pack_bytes[] = {\n")
    set(step 32768)
    foreach(offset RANGE 0 ${size} ${step})
        file(READ "${PACK}" digits OFFSET ${offset} LIMIT ${step} HEX)
        string(LENGTH "${digits}" count)
        math(EXPR missing "(16 - ${count} % 16) % 16")
        string(REPEAT 0 ${missing} padding)
        string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" "0x\\8\\7\\6\\5\\4\\3\\2\\1,\n" words "${digits}${padding}")
        file(APPEND "${draft}" "${words}")
    endforeach()
    file(APPEND "${draft}" "};\n")
else()
    # Escaped twice: for the assembler, and for C++.
    string(REGEX REPLACE "([\\\\\"])" "\\\\\\\\\\\\\\1" path "${PACK}")
    # The hash keeps a compiler cache, which does not see the included file, from giving an earlier pack.
    file(SHA1 "${PACK}" hash)
    string(CONFIGURE [[
#define LARDER_PACK_SYMBOL "larder_pack_@NAME@_@hash@"
#define LARDER_PACK_BYTES ".p2align 4\n" LARDER_PACK_SYMBOL ":\n.incbin \"@path@\"\n"

#if defined(__wasm__)
__asm__(".section .rodata." LARDER_PACK_SYMBOL ",\"\",@\n" LARDER_PACK_BYTES ".size " LARDER_PACK_SYMBOL ", @size@\n");
#elif defined(__APPLE__)
__asm__(".pushsection __TEXT,__const\n" LARDER_PACK_BYTES ".popsection\n");
#elif defined(_WIN32) || defined(__CYGWIN__)
__asm__(".section .rdata,\"dr\"\n" LARDER_PACK_BYTES ".text\n");
#else
__asm__(".pushsection .rodata\n" LARDER_PACK_BYTES ".popsection\n");
#endif

extern "C" const unsigned char larder_pack_bytes[] __asm__(LARDER_PACK_SYMBOL);
]] assembly @ONLY)
    file(APPEND "${draft}" "${assembly}")
endif()

file(APPEND "${draft}" "
larder::Bytes ${NAME}() {
    return {{reinterpret_cast<const std::byte*>(larder_pack_bytes), ${size}U}, nullptr};
}
")
file(RENAME "${draft}" "${SOURCE}")
