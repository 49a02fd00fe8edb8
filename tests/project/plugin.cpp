#include "plugin.hpp"

namespace {

struct Secret {};

}  // namespace

namespace plugin {

larder::TypeId greeting_type() {
    return larder::type_id<Greeting>();
}

larder::TypeId secret_type() {
    return larder::type_id<Secret>();
}

void add_greeting_loader(larder::Assets& assets) {
    assets.add_loader<Greeting>("**/*.txt",
                                [](larder::DecodeContext& file) { return Greeting{std::string{file.text()}}; });
}

larder::Handle<Greeting> load_greeting(larder::Assets& assets, const char* address) {
    return assets.load<Greeting>(address);
}

std::unique_ptr<larder::Pool<Greeting>> make_pool() {
    return std::make_unique<larder::Pool<Greeting>>(Greeting{});
}

}  // namespace plugin
