#include <larder/content/folder.hpp>

#include "content/survey.hpp"
#include "inspect/input.hpp"

namespace larder::internal::inspect {
namespace {

class ContentInput final : public Input {
public:
    ContentInput(const std::string& folder, std::shared_ptr<Source> source, FolderOptions options, Listener& listener)
        : Input(InputKind::content, folder, std::move(source), listener), options_(std::move(options)) {}

    void verify(std::span<const AssetInfo> assets) override {
        Input::verify(assets);
        survey();
    }

    std::vector<UnusedAsset> unused(const Inventory& /*inventory*/) override {
        std::vector<UnusedAsset> found;
        for (const UnusedFile& file : survey().unused) found.push_back({file.address, file.size});
        return found;
    }

    std::vector<UnreadFormat> unread(const Inventory& /*inventory*/) override { return survey().unread; }

private:
    const Survey& survey() { return survey_ ? *survey_ : survey_.emplace(take_survey()); }

    /// Also says all that packing the folder would.
    Survey take_survey() {
        Result<Survey> found = survey_content(folder(), {.config = options_.config.utf8(),
                                                         .scanners = options_.scanners,
                                                         .cook = options_.cook,
                                                         .bases = options_.bases});
        if (!listener().check(found)) return {};
        for (const Error& warning : found->warnings) listener().warn(warning);
        if (found->cycle) listener().fail(*found->cycle);
        if (found->unshippable) listener().fail(*found->unshippable);
        return *std::move(found);
    }

    FolderOptions options_;
    std::optional<Survey> survey_;
};

}  // namespace

Result<std::unique_ptr<Input>> open_content_input(const std::string& folder, FolderOptions options,
                                                  Listener& listener) {
    options.on_warning = [&listener](const Error& warning) { listener.warn(warning); };
    options.cook_all = true;
    Result<std::shared_ptr<Source>> source = open_folder(folder, options);
    if (!source) return source.error();
    return std::make_unique<ContentInput>(folder, *std::move(source), std::move(options), listener);
}

}  // namespace larder::internal::inspect
