#include "content/scan.hpp"

#include <larder/core/guarded.hpp>

#include "content/cook/staged.hpp"
#include "content/digest.hpp"
#include "content/file_reader.hpp"
#include "content/scanners/built_in.hpp"
#include "core/removal_list.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace larder::internal {
namespace {

/// Raise this whenever a built-in scanner or the layout of a memo changes, so that cached findings are dropped.
constexpr std::uint64_t built_in_scanners_version = 7;

void run_custom_scanner(const Scanner& scanner, std::string_view address, const Bytes& bytes, Findings& findings) {
    if (!scanner.scan) return;  // The stage runs `scan_with`.
    const Bytes file = bytes.slice(bytes.size() - without_bom(bytes.text()).size());
    const auto found = detail::guarded<Result<std::vector<Reference>>>([&] { return scanner.scan(address, file); });
    if (!found) return findings.fail(found.error().reason(), found.error().code());
    for (const Reference& reference : *found) findings.add(reference.path, reference.kind, PathRule::address);
}

}  // namespace

Result<Bytes> read_part(const File& file, ByteRange range, std::pmr::memory_resource* memory) {
    const std::uint64_t offset = std::min(range.offset, file.size());
    const std::uint64_t size = std::min(range.size, file.size() - offset);
    if (size > std::numeric_limits<std::size_t>::max() / 2) {
        return Error{ErrorCode::limit_exceeded, "too large to hold in memory", file.path()};
    }
    ByteBuffer buffer{static_cast<std::size_t>(size), memory};
    if (auto read = file.read_at(offset, buffer.span()); !read) return read.error();
    return std::move(buffer).freeze();
}

Result<Bytes> read_source(const ContentFile& file) {
    const Result<FileReader> opened = FileReader::open(file);
    return opened ? opened->read() : opened.error();
}

Result<ScannerSet> ScannerSet::with(const std::vector<Scanner>& scanners) {
    ScannerSet set;
    set.identity_ = built_in_scanners_version;
    std::vector<Glob> globs;
    for (const Scanner& scanner : scanners) {
        Result<Glob> glob = Glob::parse(scanner.glob, Glob::Case::ignored);
        if (!glob) return Error{ErrorCode::invalid_argument, "in a scanner, " + glob.error().reason()};
        if (!scanner.scan && !scanner.scan_with) {
            return Error{ErrorCode::invalid_argument, "the scanner for \"" + scanner.glob + "\" has no function"};
        }
        set.identity_ = digest_of(scanner.glob + '\n' + std::to_string(scanner.version), set.identity_);
        globs.push_back(*std::move(glob));
    }
    set.custom_ = scanners;
    set.custom_globs_ = GlobSet{globs};
    return set;
}

bool ScannerSet::wants(const ContentFile& file) const {
    if (file.only_in_base) return false;
    return (has_size_of_lfs_pointer(file.status.size) && !cook::is_part(file)) || may_find_references(file);
}

bool ScannerSet::may_find_references(const ContentFile& file) const {
    if (cook::is_part(file) || file.only_in_base || is_removal_list(file.address)) return false;
    return file.scan_as != ScanAs::by_name || may_hold_references(file.address) ||
           !custom_globs_.matching(file.address).empty();
}

Result<Findings> ScannerSet::scan(const ContentFile& file) const {
    const Result<FileReader> opened = FileReader::open(file);
    if (!opened) return opened.error();
    const PartReader read = [&](ByteRange range) { return opened->read(range); };
    Findings findings;
    if (auto scanned = scan_built_in(file.address, opened->size(), read, findings, file.scan_as); !scanned)
        return scanned.error();
    for (const std::uint32_t custom : custom_globs_.matching(file.address)) {
        findings.understood = true;
        if (opened->size() > max_scanned_size) {
            if (findings.failures.empty()) refuse_as_too_large(findings);
            break;
        }
        const Result<Bytes> bytes = read({});
        if (!bytes) return bytes.error();
        run_custom_scanner(custom_[custom], file.address, *bytes, findings);
    }
    findings.remove_repeats();
    return findings;
}

}  // namespace larder::internal
