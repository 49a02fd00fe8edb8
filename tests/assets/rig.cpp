#include "assets/rig.hpp"

#include <thread>

namespace larder::test {

void Rig::TearDown() {
    assets.reset();
    source->answer_all();
    EXPECT_EQ(source->open_bundles(), 0U);
}

void Rig::start(AssetsOptions options) {
    options.workers = GetParam();
    options.clock = [this] { return std::chrono::nanoseconds{now_.load()}; };
    options.log = [this](LogLevel, std::string_view line) { logged.emplace_back(line); };
    assets.emplace(std::move(options));
    mount = *assets->mount(source);
    assets->add_loader<Node>(
        "**",
        [this](DecodeContext& file) -> Result<Node> {
            ++decodes;
            if (file.text() == "bad") return Error{ErrorCode::invalid_content, "bad text"};
            Node node{std::string{file.text()}, {}, {}};
            for (const Edge& edge : file.edges()) {
                if (edge.kind == EdgeKind::need) node.needs.push_back(file.need<Node>(edge.reference));
            }
            return node;
        },
        [this](Node& node, FinishContext& context) -> Step<Node> {
            if (node.text == "unfinishable") return Error{ErrorCode::loader_failed, "cannot finish"};
            const std::string address{context.address()};
            finished.push_back(address);
            node.on_destruction = {nullptr, [this, address](void*) { destroyed.push_back(address); }};
            return std::move(node);
        });
}

Handle<Node> Rig::loaded(std::string_view address) {
    Handle<Node> handle = load(address);
    EXPECT_TRUE(succeeded(assets->wait(handle)));
    return handle;
}

void Rig::update_until(const std::function<bool()>& done) {
    const auto limit = std::chrono::steady_clock::now() + 10s;
    while (!done()) {
        ASSERT_LT(std::chrono::steady_clock::now(), limit) << "it never happened";
        if (assets->update().steps == 0) std::this_thread::sleep_for(50us);
    }
}

void Rig::settle() {
    update_until([this] { return assets->update().steps == 0 && assets->stats().pending == 0; });
}

Strings Rig::resident() {
    Strings addresses;
    for (const AssetSnapshot& asset : assets->snapshot().assets) {
        if (asset.state == State::ready) addresses.push_back(asset.address);
    }
    return addresses;
}

}  // namespace larder::test
