#include "content/scan.hpp"

#include <larder/core/guarded.hpp>

#include "content/digest.hpp"

#include <algorithm>

namespace larder::internal {
namespace {

/// Raise this whenever a built-in scanner or the layout of a memo changes, so that cached findings are dropped.
constexpr std::uint64_t built_in_scanners_version = 1;

constexpr std::uint64_t max_scanned_size = std::uint64_t{1} << 30U;

void run_custom_scanner(const Scanner& scanner, std::string_view address, const Bytes& bytes, Findings& findings) {
    const auto found = detail::guarded<Result<std::vector<Reference>>>([&] { return scanner.scan(address, bytes); });
    if (!found) return findings.fail(found.error().reason(), found.error().code());
    for (const Reference& reference : *found) findings.add(reference.path, reference.kind, PathRule::address);
}

}  // namespace

Result<ScannerSet> ScannerSet::with(const std::vector<Scanner>& scanners) {
    ScannerSet set;
    set.identity_ = built_in_scanners_version;
    for (const Scanner& scanner : scanners) {
        Result<Glob> glob = Glob::parse(scanner.pattern, Glob::Case::ignored);
        if (!glob) return Error{ErrorCode::invalid_argument, "in a scanner, " + glob.error().reason()};
        if (!scanner.scan) {
            return Error{ErrorCode::invalid_argument, "the scanner for \"" + scanner.pattern + "\" has no function"};
        }
        set.identity_ = digest_of(scanner.pattern + '\n' + std::to_string(scanner.version), set.identity_);
        set.custom_.push_back({*std::move(glob), scanner});
    }
    return set;
}

bool ScannerSet::wants(std::string_view address) const {
    return std::ranges::any_of(custom_, [&](const Custom& custom) { return custom.glob.matches(address); });
}

Result<Findings> ScannerSet::scan(const ContentFile& file) const {
    Findings findings;
    if (file.status.size > max_scanned_size) return findings;
    for (const Custom& custom : custom_) {
        if (!custom.glob.matches(file.address)) continue;
        const Result<Bytes> bytes = read_file(file.path);
        if (!bytes) return bytes.error();
        run_custom_scanner(custom.scanner, file.address, *bytes, findings);
    }
    findings.remove_repeats();
    return findings;
}

}  // namespace larder::internal
