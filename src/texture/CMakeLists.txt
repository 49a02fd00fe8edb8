larder_add_module(texture
    SOURCES cook.cpp cooker.cpp damage.cpp decode.cpp ktx2_writer.cpp pixels.cpp stb.cpp
    PUBLIC larder::content
    LIBRARIES stb)

# Every machine must round alike, or a team's builds would differ.
if(MSVC)
    target_compile_options(larder_texture PRIVATE /fp:precise)
else()
    target_compile_options(larder_texture PRIVATE -fno-fast-math -ffp-contract=off)
    include(CheckCXXSymbolExists)
    check_cxx_symbol_exists(__i386__ cstddef LARDER_IS_X86_32)
    if(LARDER_IS_X86_32)
        target_compile_options(larder_texture PRIVATE -msse2 -mfpmath=sse)
    endif()
    # stb reads bytes through wider types.
    set_source_files_properties(stb.cpp PROPERTIES COMPILE_OPTIONS "-fno-strict-aliasing;-fwrapv;-fno-sanitize=shift;-w")
endif()
set_source_files_properties(stb.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
