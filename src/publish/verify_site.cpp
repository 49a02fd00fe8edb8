#include "publish/verify_site.hpp"

#include "core/text.hpp"
#include "pack/sections.hpp"
#include "publish/patch_check.hpp"
#include "site/paths.hpp"

#include <charconv>
#include <map>

namespace larder::internal::publishing {
namespace {

bool may_be_cached_for_long(const HttpResponse& response) {
    std::string rules;
    for (const HttpHeader& header : response.headers) {
        if (header.name == "cache-control") rules += ascii_lower(header.value) + ',';
    }
    if (rules.find("no-cache") != std::string::npos || rules.find("no-store") != std::string::npos) return false;
    const std::size_t age = rules.find("max-age=");
    std::uint64_t seconds = 0;
    return age == std::string::npos ||
           std::from_chars(rules.data() + age + 8, rules.data() + rules.size(), seconds).ec != std::errc{} ||
           seconds > 300;
}

class SiteVerifier {
public:
    SiteVerifier(SiteReader& reader, const SignedHead& head, Job& job) : reader_(reader), signed_(head), job_(job) {
        report_.head = head.head;
        report_.files = 1;
    }

    Result<SiteReport> run() && {
        const site::Head& head = signed_.head;
        const Result<site::ReleaseCatalog> newest = read_release(head.newest);
        if (auto noted = note(newest); !noted) return noted.error();
        if (newest && reader_.is_remote()) {
            if (auto probed = probe_host(newest->catalog()); !probed) return probed.error();
        }
        for (const site::EarlierRelease& from : head.earlier) {
            const Result<site::ReleaseCatalog> old = read_release(from.release);
            Result<void> noted = note(old);
            if (noted && old && newest) noted = note(check_patch_file(from, *old, *newest));
            if (!noted) return noted.error();
        }
        if (auto checked = check_bundles(); !checked) return checked.error();
        report_.bytes = reader_.bytes_read();
        return std::move(report_);
    }

private:
    /// Counts a file, and records its damage. Passes on a failure that every later file would meet too.
    template <class Outcome>
    Result<void> note(const Outcome& outcome) {
        ++report_.files;
        if (outcome) return {};
        const ErrorCode code = outcome.error().code();
        if (code == ErrorCode::cancelled || code == ErrorCode::timed_out || code == ErrorCode::network)
            return outcome.error();
        report_.damage.push_back(outcome.error());
        return {};
    }

    Result<site::ReleaseCatalog> read_release(const site::Release& release) {
        Result<site::ReleaseCatalog> catalog = reader_.read_catalog(release);
        if (!catalog) return catalog;
        const std::vector<std::vector<BundleChunk>> chunks = chunks_by_bundle(*catalog);
        for (std::size_t index = 0; index < chunks.size(); ++index) {
            const pack::BundleRecord bundle = catalog->catalog().bundles()[index];
            bundles_.emplace(site::bundle_path(bundle), sealed_bundle(bundle, chunks[index]));
        }
        return catalog;
    }

    /// The index arrives first, and says how to check the rest.
    Result<void> check_patch_file(const site::EarlierRelease& from, const site::ReleaseCatalog& old,
                                  const site::ReleaseCatalog& target) {
        const std::string name = site::patch_path(from);
        job_.begin("Verifying the patch from release " + std::to_string(from.release.sequence), from.patch_size);
        std::vector<std::byte> index;
        std::optional<SealedFile> rest;
        const Result<HttpResponse> read = reader_.read(name, from.patch_size, [&](ByteSpan bytes) -> Result<void> {
            job_.advance(bytes.size());
            if (rest) return rest->take(bytes);
            const ByteSpan start =
                bytes.first(std::min(static_cast<std::size_t>(from.index.size) - index.size(), bytes.size()));
            index.insert(index.end(), start.begin(), start.end());
            if (index.size() < from.index.size) return {};
            const Result<std::vector<site::Block>> blocks = blocks_between(Bytes{index, nullptr}, from, old, target);
            if (!blocks) return blocks.error();
            std::vector<SealedPart> parts{{0, from.index}};
            for (const site::Block& block : *blocks) {
                if (block.stored.size > 0) parts.push_back({block.offset, block.stored});
            }
            if (auto taken = rest.emplace(from.patch_size, std::move(parts)).take(index); !taken) return taken;
            return rest->take(bytes.subspan(start.size()));
        });
        if (!read) return read.error();
        const Result<void> whole = rest ? rest->finish() : from.index.check(index);
        return whole ? whole : whole.error().within(reader_.locate(name));
    }

    Result<void> check_bundles() {
        std::vector<std::pair<std::string, SealedFile>> files(bundles_.begin(), bundles_.end());
        std::uint64_t total = 0;
        for (const auto& [name, file] : files) total += file.size();
        job_.begin("Verifying", total);
        std::mutex mutex;
        const Result<void> outcome = job_.for_each(files.size(), [&](std::size_t index) {
            const Result<void> read =
                reader_.read_sealed(files[index].first, std::move(files[index].second), [&](ByteSpan bytes) {
                    job_.advance(bytes.size());
                    return Result<void>{};
                });
            const std::lock_guard lock{mutex};
            return note(read);
        });
        std::ranges::sort(report_.damage, {}, &Error::address);
        return outcome;
    }

    /// Asks for the middle of the largest bundle's header, since hosts treat large files differently.
    Result<void> probe_host(const pack::Catalog& catalog) {
        if (catalog.bundles().size() == 0) return {};
        pack::BundleRecord largest;
        for (std::size_t index = 0; index < catalog.bundles().size(); ++index) {
            if (catalog.bundles()[index].size > largest.size) largest = catalog.bundles()[index];
        }
        const Result<SiteReader::Probe> seen = reader_.probe(site::bundle_path(largest), {8, 16});
        if (!seen) return seen.error();
        if (seen->response.status == 404) return {};
        const pack::FileHeader header = header_of(largest);
        const bool is_right = std::ranges::equal(seen->body, pack::bytes_of(header).subspan(8, 16));
        report_.host = {.range = is_right                       ? RangeSupport::honoured
                                 : seen->response.status == 200 ? RangeSupport::ignored
                                                                : RangeSupport::broken,
                        .caches_head = may_be_cached_for_long(signed_.response),
                        .allows_browsers = !seen->response.header("access-control-allow-origin").empty()};
        return {};
    }

    SiteReader& reader_;
    const SignedHead& signed_;
    Job& job_;
    std::map<std::string, SealedFile> bundles_;
    SiteReport report_;
};

}  // namespace

Result<SiteReport> verify_site(SiteAccess access, Job& job) {
    const Result<std::unique_ptr<SiteReader>> reader = SiteReader::open(std::move(access), job.stop());
    if (!reader) return reader.error();
    const Result<SignedHead> head = (*reader)->read_head();
    if (!head) return head.error();
    return SiteVerifier{**reader, *head, job}.run();
}

}  // namespace larder::internal::publishing
