#include <larder/publish.hpp>

#include "cli/command.hpp"
#include "core/platform/files.hpp"
#include "core/text.hpp"

namespace larder::internal::cli {

Result<void> run_keygen(const Arguments& arguments, Console& console, JsonWriter& json) {
    const Result<std::vector<std::string>> keys = generate_keys(arguments.output);
    if (!keys) return keys.error();
    if (arguments.json) {
        json.field("public_keys", *keys);
        return {};
    }
    const auto path = [&](std::string_view name) { return printable(join_path(arguments.output, name)); };
    console.print("{}  signs releases. Keep it secret, and out of version control.", path("larder.key"));
    console.print("{}   takes over if that is lost or stolen. Move it somewhere offline.", path("spare.key"));
    console.print("{}  holds the two public keys, which go into the game:", path("public.txt"));
    for (const std::string& key : *keys) console.print("  {}", key);
    return {};
}

}  // namespace larder::internal::cli
