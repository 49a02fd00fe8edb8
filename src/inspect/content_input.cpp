#include <larder/content/folder.hpp>
#include <larder/content/scan_source.hpp>

#include "content/source_files.hpp"
#include "content/survey.hpp"
#include "inspect/input.hpp"
#include "inspect/zip_files.hpp"

namespace larder::internal::inspect {
namespace {

class ContentInput final : public Input {
public:
    /// With `files`, the content is in that source, and `folder` is the file that it was opened from.
    ContentInput(const std::string& folder, std::shared_ptr<Source> source, FolderOptions options, Listener& listener,
                 std::shared_ptr<Source> files = nullptr)
        : Input(InputKind::content, folder, std::move(source), listener),
          options_(std::move(options)),
          files_(std::move(files)) {}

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
        const SurveyOptions how{.config = options_.config.utf8(),
                                .scanners = options_.scanners,
                                .cook = options_.cook,
                                .bases = options_.bases};
        Result<Survey> found = files_ ? survey_source(*files_, how) : survey_content(folder(), how);
        if (!listener().check(found)) return {};
        for (const Error& warning : found->warnings) listener().warn(warning);
        if (found->cycle) listener().fail(*found->cycle);
        if (found->unshippable) listener().fail(*found->unshippable);
        return *std::move(found);
    }

    FolderOptions options_;
    std::shared_ptr<Source> files_;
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

Result<std::unique_ptr<Input>> open_zip_input(const std::string& path, FolderOptions options, Listener& listener) {
    const auto warn = [&listener](const Error& warning) { listener.warn(warning); };
    const Result<std::shared_ptr<Source>> files = open_zip_files(path, warn);
    Result<std::shared_ptr<Source>> source = scan_source(
        files, {.config = options.config, .scanners = options.scanners, .on_warning = warn, .bases = options.bases});
    if (!source) return source.error();
    return std::make_unique<ContentInput>(path, *std::move(source), std::move(options), listener, *files);
}

}  // namespace larder::internal::inspect
