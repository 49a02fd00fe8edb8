#pragma once

#include "publish/job.hpp"
#include "publish/sealed_file.hpp"
#include "site/head.hpp"

#include <atomic>
#include <chrono>

namespace larder::internal::publishing {

/// Takes the next bytes of a file, on any thread. An error ends the read.
using ByteSink = std::function<Result<void>(ByteSpan bytes)>;

struct SiteAccess {
    std::string site;  ///< A folder or a URL.
    std::vector<std::string> keys;
    std::string channel;
    std::shared_ptr<Http> http;
    std::chrono::milliseconds retry_delay{250};  ///< It doubles each time.
};

struct SignedHead {
    site::Head head;
    Bytes file;
    std::size_t key = 0;    ///< The place of its signer among the trusted keys.
    HttpResponse response;  ///< Empty for a folder.
};

/// Reads whole files of a site, in a folder or on a host. A reply that breaks off is taken up where it stopped, a few
/// times. Every call blocks, and its error names the file. Any thread.
class SiteReader {
public:
    static Result<std::unique_ptr<SiteReader>> open(SiteAccess access, StopToken stop);

    SiteReader(SiteAccess access, std::vector<site::PublicKey> keys, StopToken stop)
        : access_(std::move(access)), keys_(std::move(keys)), stop_(std::move(stop)) {}

    bool is_remote() const noexcept;
    /// For messages: it holds no password.
    std::string locate(std::string_view name) const;
    const std::vector<site::PublicKey>& keys() const noexcept { return keys_; }
    std::uint64_t bytes_read() const noexcept { return bytes_read_; }

    Result<SignedHead> read_head();
    Result<site::ReleaseCatalog> read_catalog(const site::Release& release);

    /// `sink` may see bytes before they are checked, so keep them only if this succeeds.
    Result<void> read_sealed(const std::string& name, SealedFile file, const ByteSink& sink);

    /// Streams a file that should have `size` bytes, and checks nothing but that it has no more.
    Result<HttpResponse> read(const std::string& name, std::uint64_t size, const ByteSink& sink);

    struct Probe {
        HttpResponse response;
        std::vector<std::byte> body;  ///< Empty unless the status is 206.
    };
    /// One request to a host for a small range, as a browser on another origin would send it.
    Result<Probe> probe(const std::string& name, const ByteRange& range);

private:
    std::string url_of(std::string_view name) const;
    Result<HttpResponse> download(const std::string& name, std::uint64_t size, const ByteSink& sink);

    SiteAccess access_;
    std::vector<site::PublicKey> keys_;
    StopToken stop_;
    std::atomic<std::uint64_t> bytes_read_ = 0;
};

/// Streams a file on the disk.
Result<void> read_in_steps(const std::string& path, const StopToken& stop, const ByteSink& sink);

}  // namespace larder::internal::publishing
