#include "assets/simulated_content.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace larder::test::live_simulation {
namespace {

std::string name_of(std::size_t file) {
    return {static_cast<char>('a' + file)};
}

void mix(std::uint64_t& digest, std::uint64_t value) {
    digest = (digest ^ value) * 0x9e3779b97f4a7c15U;
    digest ^= digest >> 29U;
}

Result<Version> decode(DecodeContext& file) {
    Version version{std::string{file.text()}, detail::hash_name(file.text()), {}, {}, 1};
    for (const Edge& edge : file.edges()) version.needs.push_back(file.need<Asset>(edge.reference));
    std::istringstream words{version.text};
    for (std::string word; words >> word;) {
        if (word == "bad") return Error{ErrorCode::invalid_content};
        if (word == "sliced") version.slices = 3;
        if (word[0] == '?') version.needs.push_back(file.need<Asset>(word.substr(1), {.optional = true}));
        if (word[0] != '<') continue;
        const Result<Bytes> read = file.read(word.substr(1));
        if (!read && read.error().code() != ErrorCode::not_found) return read.error();
        if (read && read->text().ends_with("bad")) return Error{ErrorCode::invalid_content};
        mix(version.digest, read ? detail::hash_name(read->text()) : 0);
    }
    return version;
}

}  // namespace

void add_simulated_loader(Assets& assets, const std::shared_ptr<std::size_t>& alive) {
    assets.add_loader<Asset>("**", decode, [alive](Version& version, FinishContext&) -> Step<Asset> {
        for (const auto& need : version.needs) {
            mix(version.digest, need ? (*need)->digest : 0);
            if (need) version.made_from.emplace_back(*need);
        }
        if (--version.slices > 0) return again;
        const bool refuses = version.text.ends_with("picky") && version.digest % 2 == 0;
        if (refuses || version.text.ends_with("unfinishable")) return Error{ErrorCode::loader_failed};
        ++*alive;
        return Asset{new Version{std::move(version)}, [alive](const Version* gone) {
                         for (const auto& need : gone->made_from) EXPECT_FALSE(need.expired()) << "a need went first";
                         --*alive;
                         delete gone;
                     }};
    });
}

SimulatedContent::SimulatedContent(std::mt19937& random, bool finds_changes)
    : random_(random), finds_changes_(finds_changes) {
    for (auto& layer : layers_) {
        layer = std::make_shared<LiveSource>();
        layer->main_loop = std::this_thread::get_id();
        layer->files->count_reads = false;
    }
    for (std::size_t file = 0; file < file_count; ++file) save(0, file, false);
}

void SimulatedContent::mount_in(Assets& assets) {
    EXPECT_TRUE(assets.mount(layers_[0]));
    if (below(2) == 0) toggle_overlay(assets);
}

// What is resident stays as it is until it is reloaded, so this reloads what the overlay has or has had.
void SimulatedContent::toggle_overlay(Assets& assets) {
    if (overlay_) {
        EXPECT_TRUE(assets.unmount(*std::exchange(overlay_, std::nullopt)));
    } else {
        overlay_ = *assets.mount(layers_[1]);
    }
    if (finds_changes_) return assets.reload_changed();
    for (const std::string& address : layers_[1]->take_changes()) assets.reload(address);
    layers_[1]->list([&](const AssetInfo& asset) {
        assets.reload(asset.address);
        assets.reload('~' + asset.address);
    });
}

std::string SimulatedContent::any_spelling() {
    return (below(8) == 0 ? "~" : "") + name_of(below(file_count));
}

void SimulatedContent::save_some(std::size_t count) {
    for (; count > 0; --count) save(below(4) == 0 ? 1 : 0, below(file_count), true);
}

// Needs point to later files, but for a few that may close a cycle. Reads go anywhere.
void SimulatedContent::save(std::size_t layer, std::size_t file, bool may_break) {
    FakeSource& source = *layers_[layer]->files;
    const std::size_t fate = may_break ? below(32) : 31;
    // A file that appears does so under each of its spellings.
    if (!std::exchange(files_[layer][file], std::nullopt)) source.touch('~' + name_of(file));
    if (fate == 0 || (layer == 1 && fate > 20)) {
        source.erase(name_of(file));
        return source.touch(name_of(file));
    }
    File& model = files_[layer][file].emplace();
    model.text = 'v' + std::to_string(below(1000)) + (below(4) == 0 ? " sliced" : "");
    const auto spell = [&](std::size_t other) { return (below(8) == 0 ? "~" : "") + name_of(other); };
    std::vector<std::string> needs;
    for (std::size_t count = below(4); count > 0 && file + 1 < file_count; --count) {
        const bool anywhere = may_break && below(16) == 0;
        const std::size_t need = anywhere ? below(file_count) : file + 1 + below(file_count - file - 1);
        if (below(4) == 0) {
            model.optional_needs.push_back(need);
            model.text += " ?" + spell(need);
        } else {
            model.needs.push_back(need);
            needs.push_back(spell(need));
        }
    }
    if (below(4) == 0) model.text += " <" + spell(below(file_count));
    model.text += fate == 1 ? " bad" : fate == 2 ? " unfinishable" : fate < 6 ? " picky" : "";
    source.put(name_of(file), model.text, needs);
    source.touch(name_of(file));
}

void SimulatedContent::slow_one_down() {
    LiveSource& layer = *layers_[below(2)];
    if (below(2) == 0) return layer.make_remote(name_of(below(file_count)));
    layer.files->delay_reads(below(2) == 0 ? "*" : name_of(below(file_count)));
}

void SimulatedContent::answer_one() {
    LiveSource& layer = *layers_[below(4) == 0 ? 1 : 0];
    const std::size_t choice = random_();
    if (const std::size_t reads = layer.files->delayed(); reads > 0 && choice % 4 != 0) {
        layer.files->answer(choice / 4 % reads);
    } else if (const std::size_t fetches = layer.downloads().size(); fetches > 0) {
        layer.complete(choice / 4 % fetches);
    }
}

void SimulatedContent::answer_everything() {
    for (const auto& layer : layers_) {
        layer->files->answer_all();
        layer->complete_all();
    }
}

const SimulatedContent::File* SimulatedContent::visible(std::size_t file) const {
    const std::optional<File>& found = overlay_ && files_[1][file] ? files_[1][file] : files_[0][file];
    return found ? &*found : nullptr;
}

std::array<bool, file_count> SimulatedContent::reached_from(std::size_t file) const {
    std::array<bool, file_count> reached{};
    for (std::vector<std::size_t> to_visit{file}; !to_visit.empty();) {
        const std::size_t next = to_visit.back();
        to_visit.pop_back();
        const File* model = visible(next);
        if (std::exchange(reached[next], true) || model == nullptr) continue;
        to_visit.insert(to_visit.end(), model->needs.begin(), model->needs.end());
        to_visit.insert(to_visit.end(), model->optional_needs.begin(), model->optional_needs.end());
    }
    return reached;
}

bool SimulatedContent::has_one_outcome(std::string_view address) const {
    const std::array<bool, file_count> reached = reached_from(static_cast<std::size_t>(address.back() - 'a'));
    for (std::size_t file = 0; file < file_count; ++file) {
        if (!reached[file] || visible(file) == nullptr) continue;
        for (const std::size_t need : visible(file)->optional_needs) {
            if (reached_from(need)[file]) return false;
        }
    }
    return true;
}

std::string SimulatedContent::describe() const {
    std::string text;
    for (std::size_t file = 0; file < file_count; ++file) {
        const File* model = visible(file);
        if (model == nullptr) continue;
        text += name_of(file) + ": " + model->text + "; needs ";
        for (const std::size_t need : model->needs) text += name_of(need);
        text += '\n';
    }
    return text;
}

FreshLoads::FreshLoads(const SimulatedContent& content) {
    add_simulated_loader(assets_, std::make_shared<std::size_t>());
    for (std::size_t layer = 0; layer < (content.overlay_ ? 2U : 1U); ++layer) {
        EXPECT_TRUE(assets_.mount(content.layers_[layer]->files));
    }
}

Result<std::uint64_t> FreshLoads::digest_of(std::string_view address) {
    if (const auto known = known_.find(address); known != known_.end()) return known->second;
    const Handle<Asset> handle = assets_.load<Asset>(address);
    const Result<void> outcome = assets_.wait(handle);
    return known_.emplace(address, outcome ? Result<std::uint64_t>{(*handle)->digest} : outcome.error()).first->second;
}

}  // namespace larder::test::live_simulation
