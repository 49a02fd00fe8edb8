#include "content/source_context.hpp"

#include <larder/core/address.hpp>

#include "content/cook/tracking_context.hpp"
#include "content/file_index.hpp"
#include "content/scan.hpp"
#include "content/unicode.hpp"

#include <algorithm>

namespace larder::internal {
namespace {

struct HeldFiles {
    explicit HeldFiles(std::vector<ContentFile> sorted) : files(std::move(sorted)), index(files) {}

    std::vector<ContentFile> files;
    FileIndex index;
};

class SourceContext final : public FileContext {
public:
    SourceContext(const HeldFiles& held, std::string_view address, Bytes bytes)
        : held_(held), address_(address), bytes_(std::move(bytes)) {}

    std::string_view address() const override { return address_; }
    const Bytes& bytes() const override { return bytes_; }

    Result<Bytes> read(std::string_view path) override {
        const Result<std::uint32_t> file = find(path);
        return file ? read_source(held_.files[*file]) : file.error();
    }

    bool exists(std::string_view path) override { return static_cast<bool>(find(path)); }

    Result<std::vector<std::string>> list(std::string_view pattern) override {
        const Result<cook::PlacedPattern> placed = cook::place_pattern(address_, pattern);
        if (!placed) return placed.error();
        const Result<Glob> glob = Glob::parse("/" + to_nfc(placed->pattern), Glob::Case::ignored);
        if (!glob) return glob.error();
        const bool any_depth = placed->pattern.find("**") != std::string::npos;
        const auto depth = std::ranges::count(placed->pattern, '/');
        std::vector<std::string> found;
        const std::string base = spelling_of_folder(placed->base);
        for (const ContentFile& file : held_.index.starting_with(base)) {
            const std::string_view inner = std::string_view{file.address}.substr(base.size());
            if ((any_depth || std::ranges::count(inner, '/') <= depth) && glob->matches(inner)) {
                found.push_back('/' + file.address);
            }
        }
        return found;
    }

private:
    Result<std::uint32_t> find(std::string_view path) const {
        const Result<std::string> target = resolve_reference(address_, path);
        if (!target) return target.error();
        std::optional<std::uint32_t> file = held_.index.find(*target);
        if (!file) file = held_.index.find_folded(*target);
        if (!file) return Error{ErrorCode::not_found, "no such file", *target};
        return *file;
    }

    /// As the addresses have it, with its `/`.
    std::string spelling_of_folder(const std::string& folder) const {
        if (folder.empty()) return {};
        if (held_.index.has_folder(folder)) return folder + '/';
        const std::string folded = folded_name(folder) + '/';
        for (const ContentFile& file : held_.files) {
            if (!folded_name(file.address).starts_with(folded)) continue;
            std::size_t end = 0;
            for (auto parts = std::ranges::count(folded, '/'); parts > 0; --parts)
                end = file.address.find('/', end) + 1;
            return file.address.substr(0, end);
        }
        return folder + '/';
    }

    const HeldFiles& held_;
    std::string_view address_;
    Bytes bytes_;
};

}  // namespace

void give_contexts(std::vector<Scanner>& scanners, const std::vector<ContentFile>& files) {
    std::shared_ptr<const HeldFiles> held;
    for (Scanner& scanner : scanners) {
        if (!scanner.scan_with) continue;
        if (!held) held = std::make_shared<const HeldFiles>(files);
        scanner.scan = [held, scan = std::move(scanner.scan_with)](std::string_view address,
                                                                   const Bytes&) -> Result<std::vector<Reference>> {
            // A plain scanner's bytes have lost their byte order mark, and a context's have not.
            Result<Bytes> saved = read_source(held->files[*held->index.find(address)]);
            if (!saved) return saved.error();
            SourceContext context{*held, address, *std::move(saved)};
            return scan(context);
        };
        scanner.scan_with = nullptr;
    }
}

}  // namespace larder::internal
