#include <larder/command.hpp>

int main(int argc, char** argv) {
    const auto stamp = [](larder::CookContext& file) -> larder::Result<larder::Cooked> {
        return larder::Cooked{.bytes = larder::Bytes::copy_of(std::string{file.platform()} + ": " + file.text())};
    };
    return larder::command_main(argc, argv, {.cookers = {{.name = "stamp", .cook = stamp}}});
}
