// What a load of the base game costs when many mods are mounted over it.
#include "harness.hpp"

#include <larder/builder.hpp>
#include <larder/content.hpp>
#include <larder/larder.hpp>

#include <filesystem>
#include <fstream>

namespace larder::bench {
namespace {

using namespace std::chrono_literals;
using Sources = std::vector<std::shared_ptr<Source>>;

constexpr int mod_count = 500;

/// Writes small files, which are the hardest case: their loads are little else but the search.
std::vector<std::string> write_content(const std::string& folder, const std::string& name, int count) {
    std::filesystem::create_directories(folder + "/art");
    std::vector<std::string> addresses;
    for (int index = 0; index < count; ++index) {
        addresses.push_back("art/" + name + '_' + std::to_string(index) + ".txt");
        std::ofstream{folder + '/' + addresses.back()} << addresses.back();
    }
    return addresses;
}

std::shared_ptr<Source> packed(const std::string& folder) {
    require(static_cast<bool>(build_pack(folder, folder + ".pack")), "the content packs");
    return *open_pack(folder + ".pack");
}

/// From the first request, so that it includes making the index.
double time_loads(const std::shared_ptr<Source>& base, const Sources& mods, const std::vector<std::string>& addresses) {
    Assets assets{{.workers = 0, .grace = 0s}};
    require(static_cast<bool>(assets.mount(base)), "the base mounts");
    for (const std::shared_ptr<Source>& mod : mods) require(static_cast<bool>(assets.mount(mod)), "each mod mounts");
    std::vector<Handle<Bytes>> handles;
    handles.reserve(addresses.size());
    const double time = seconds([&] {
        for (const std::string& address : addresses) handles.push_back(assets.load<Bytes>(address));
        while (assets.stats().pending > 0) assets.update({.budget = 4ms});
    });
    require(assets.stats().resident == addresses.size(), "every file loads");
    return time;
}

void measure_many_mounts() {
    const std::string root = data_path("mods");
    std::filesystem::remove_all(root);
    const std::vector<std::string> addresses = write_content(root + "/base", "base", 20'000);
    const std::shared_ptr<Source> base = packed(root + "/base");
    Sources packs;
    Sources folders;
    for (int mod = 0; mod < mod_count; ++mod) {
        const std::string folder = root + "/mod" + std::to_string(mod);
        write_content(folder, "mod" + std::to_string(mod), 20);
        if (mod % 10 == 0) std::ofstream{folder + "/larder.remove"} << "art/old_" << mod << "_*.txt\n";
        packs.push_back(packed(folder));
        folders.push_back(*open_folder(folder, {.fixed = true}));
    }
    const Sources one{packs[1]};
    const auto behind = [&](const Sources& mods) { return [&] { return time_loads(base, mods, addresses); }; };
    const std::vector<double> times = interleaved_medians(9, {behind(one), behind(packs), behind(folders)});
    report_at_most("Load a small file behind 500 packs, against behind one", times[1] / times[0], "x", 2);
    report_at_most("Load a small file behind 500 folders, against behind one pack", times[2] / times[0], "x", 2);
    std::filesystem::remove_all(root);
}

const Case many_mounts_case{"assets/mods", measure_many_mounts};

}  // namespace
}  // namespace larder::bench
