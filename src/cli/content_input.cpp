#include <larder/content/folder.hpp>

#include "cli/input.hpp"
#include "content/survey.hpp"

namespace larder::internal::cli {
namespace {

class ContentInput final : public Input {
public:
    using Input::Input;

    void verify(std::span<const AssetInfo> assets) override {
        Input::verify(assets);
        survey();
    }

    std::vector<UnusedAsset> unused(const Inventory& /*inventory*/) override {
        std::vector<UnusedAsset> found;
        for (UnusedFile& file : survey().unused) found.push_back({std::move(file.address), file.size});
        return found;
    }

private:
    /// Also says all that packing the folder would.
    Survey survey() {
        Result<Survey> found = survey_content(folder());
        if (!console().check(found)) return {};
        for (const Error& warning : found->warnings) console().warn(warning);
        if (found->cycle) console().fail(*found->cycle);
        return *std::move(found);
    }
};

}  // namespace

Result<std::unique_ptr<Input>> open_content_input(const std::string& folder, Console& console) {
    const auto warn = [&console](const Error& warning) { console.warn(warning); };
    Result<std::shared_ptr<Source>> source = open_folder(folder, {.on_warning = warn});
    if (!source) return source.error();
    return std::make_unique<ContentInput>(InputKind::content, folder, *std::move(source), console);
}

}  // namespace larder::internal::cli
