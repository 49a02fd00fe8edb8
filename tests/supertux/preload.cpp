// Preloaded into a PhysicsFS game, this mounts the pack that LARDER_PACK names as soon as PhysicsFS starts. Each file
// that is read from the pack is printed, for the test to look for.
#include <larder/integrations/physfs.hpp>
#include <larder/pack.hpp>

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

namespace {

class LoggedSource final : public larder::Source {
public:
    explicit LoggedSource(std::shared_ptr<Source> inner) : inner_(std::move(inner)) {}

    std::string name() const override { return inner_->name(); }
    void list(const std::function<void(const larder::AssetInfo&)>& visit) override { inner_->list(visit); }
    larder::Result<larder::AssetInfo> find(std::string_view address, larder::TypeId type) override {
        return inner_->find(address, type);
    }
    void read(const larder::ReadRequest& request, ReadDone done) override {
        std::fprintf(stderr, "from the pack: %s\n", std::string{request.address}.c_str());
        inner_->read(request, std::move(done));
    }

private:
    std::shared_ptr<Source> inner_;
};

}  // namespace

extern "C" int PHYSFS_init(const char* program) {  // NOLINT(readability-identifier-naming): PhysicsFS's name
    const auto init = reinterpret_cast<int (*)(const char*)>(dlsym(RTLD_NEXT, "PHYSFS_init"));
    if (init(program) == 0) return 0;
    const char* folder = std::getenv("LARDER_PACK");
    const auto pack = larder::open_pack(folder != nullptr ? folder : "");
    const auto mounted = pack ? larder::physfs::mount(std::make_shared<LoggedSource>(*pack)) : pack;
    if (!mounted) std::fprintf(stderr, "larder: error: %s\n", mounted.error().message().c_str());
    return mounted ? 1 : 0;
}
