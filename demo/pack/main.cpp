// Cooks and packs the demo's content, as `larder pack CONTENT -o PACK --platform desktop --cook-cache CACHE --strict`
// would. It spares the first `./dev demo` from compiling the whole command.
#include <larder/builder.hpp>
#include <larder/texture.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 4) {
        std::fprintf(stderr, "usage: larder_demo_packer CONTENT PACK CACHE\n");
        return 2;
    }
    larder::BuildOptions options{.strict = true};
    options.cook = {.cookers = {larder::texture_cooker()}, .platform = "desktop", .cache = argv[3]};
    const larder::Result<larder::BuildReport> built = larder::build_pack(argv[1], argv[2], options);
    if (!built) std::fprintf(stderr, "%s\n", built.error().message().c_str());
    return built ? 0 : 1;
}
