#include "publish/site_reader.hpp"

#include "core/platform/files.hpp"
#include "core/platform/thread.hpp"
#include "core/text.hpp"
#include "pack/sections.hpp"
#include "publish/folder_kinds.hpp"
#include "site/paths.hpp"

#include <charconv>
#include <condition_variable>

namespace larder::internal::publishing {
namespace {

constexpr unsigned attempts_at_a_file = 4;

using OnResponse = std::function<Result<void>(const HttpResponse&)>;

class WaitingSink final : public HttpSink {
public:
    WaitingSink(const OnResponse& on_response, const ByteSink& on_bytes)
        : on_response_(on_response), on_bytes_(on_bytes) {}

    Result<void> begin(const HttpResponse& response) override { return on_response_(response); }
    Result<void> write(ByteSpan piece) override { return on_bytes_(piece); }
    void end(Result<void> outcome) override {
        const std::lock_guard lock{mutex_};
        outcome_ = std::move(outcome);
        ended_.notify_one();
    }

    Result<void> wait() {
        std::unique_lock lock{mutex_};
        ended_.wait(lock, [this] { return outcome_.has_value(); });
        return *outcome_;
    }

private:
    const OnResponse& on_response_;
    const ByteSink& on_bytes_;
    std::mutex mutex_;
    std::condition_variable ended_;
    std::optional<Result<void>> outcome_;
};

/// Sends a request for about `size` bytes and waits for its end. A host that trickles gets a minute, and then must keep
/// to 16 KiB a second.
Result<void> send_and_wait(Http& http, HttpRequest request, std::uint64_t size, const OnResponse& on_response,
                           const ByteSink& on_bytes) {
    constexpr std::uint64_t longest = std::uint64_t{30} * 24 * 3600;
    request.time_limit = std::chrono::seconds{static_cast<std::int64_t>(std::min(60 + (size >> 14), longest))};
    const auto sink = std::make_shared<WaitingSink>(on_response, on_bytes);
    http.send(std::move(request), sink);
    return sink->wait();
}

/// Where in the file a reply's body starts, if it is a part of the file at all.
std::optional<std::uint64_t> start_of_body(const HttpResponse& response) {
    if (response.status == 200) return 0;
    const std::string_view range = response.header("content-range");
    std::uint64_t start = 0;
    if (response.status != 206 || !range.starts_with("bytes ") ||
        std::from_chars(range.data() + 6, range.data() + range.size(), start).ec != std::errc{}) {
        return std::nullopt;
    }
    return start;
}

Error refusal_by_host(int status) {
    return {status == 404 || status == 410 ? ErrorCode::not_found : ErrorCode::network,
            "the host answered with status " + std::to_string(status)};
}

}  // namespace

Result<void> read_in_steps(const std::string& path, const StopToken& stop, const ByteSink& sink) {
    const Result<File> file = File::open(path);
    if (!file) return file.error();
    ByteBuffer room{pack::chunk_size};
    for (std::uint64_t offset = 0; offset < file->size(); offset += pack::chunk_size) {
        if (stop.stop_requested()) return Error{ErrorCode::cancelled};
        const std::span step = room.span().first(pack::plain_size(file->size() - offset, 0));
        if (auto read = file->read_at(offset, step); !read) return read;
        if (auto taken = sink(step); !taken) return taken;
    }
    return {};
}

Result<std::unique_ptr<SiteReader>> SiteReader::open(SiteAccess access, StopToken stop) {
    if (auto named = site::check_channel_name(access.channel); !named) return named.error();
    Result<std::vector<site::PublicKey>> keys = site::parse_public_key_list(access.keys);
    if (!keys) return keys.error().within("the keys");
    if (keys->empty()) return Error{ErrorCode::invalid_argument, "no public key was given to trust"};
    auto reader = std::make_unique<SiteReader>(std::move(access), *std::move(keys), std::move(stop));
    if (!reader->is_remote()) return reader;
    const std::string url = ascii_lower(reader->access_.site);
    if (!url.starts_with("http://") && !url.starts_with("https://")) {
        return Error{ErrorCode::invalid_argument, "a site's URL starts with http:// or https://", reader->locate("")};
    }
    if (!reader->access_.http)
        return Error{ErrorCode::invalid_argument, "a URL needs an HTTP client", reader->locate("")};
    return reader;
}

bool SiteReader::is_remote() const noexcept {
    return is_url(access_.site);
}

std::string SiteReader::url_of(std::string_view name) const {
    const std::string_view url = access_.site;
    const std::string_view base = url.substr(0, url.find_first_of("?#"));
    return std::string{base.substr(0, base.find_last_not_of('/') + 1)}.append("/").append(name).append(
        url.substr(base.size()));
}

std::string SiteReader::locate(std::string_view name) const {
    if (!is_remote()) return join_path(access_.site, name);
    std::string url = url_of(name);
    url.erase(std::min(url.find_first_of("?#"), url.size()));
    const std::size_t host = url.find("//") + 2;
    const std::size_t at = url.rfind('@', url.find('/', host));
    if (at != std::string::npos && at >= host) url.erase(host, at + 1 - host);
    return url;
}

Result<HttpResponse> SiteReader::download(const std::string& name, std::uint64_t size, const ByteSink& sink) {
    std::uint64_t taken = 0;
    HttpResponse last;
    for (unsigned failures = 0;;) {
        const std::uint64_t taken_before = taken;
        std::uint64_t position = 0;
        bool is_final = false;
        const OnResponse on_response = [&](const HttpResponse& response) -> Result<void> {
            last = response;
            const std::optional<std::uint64_t> start = start_of_body(response);
            is_final = !start && response.status < 500 && response.status != 408 && response.status != 429;
            if (!start || *start > taken) return refusal_by_host(response.status);
            position = *start;
            return {};
        };
        const ByteSink on_bytes = [&](ByteSpan bytes) {
            const auto known = static_cast<std::size_t>(std::min<std::uint64_t>(taken - position, bytes.size()));
            position += bytes.size();
            taken += bytes.size() - known;
            Result<void> outcome = sink(bytes.subspan(known));
            is_final = !outcome;
            return outcome;
        };
        HttpRequest request{.url = url_of(name), .stop = stop_};
        if (name.ends_with(site::head_extension)) {
            request.headers.push_back({"Cache-Control", "no-cache"});
        } else if (taken > 0) {
            request.range = ByteRange{taken, size - taken};
        }
        Result<void> outcome = send_and_wait(*access_.http, std::move(request), size, on_response, on_bytes);

        // A host may send less of a range than was asked for.
        if (outcome && (last.status == 200 || taken == size)) return last;
        if (outcome) outcome = Error{ErrorCode::network, "the host sent only a part of it"};
        const ErrorCode code = outcome.error().code();
        if (is_final || code == ErrorCode::cancelled || code == ErrorCode::invalid_argument) return outcome.error();
        if (taken == size) return last;
        if (taken - taken_before >= pack::chunk_size) {
            failures = 0;
            continue;
        }
        if (++failures == attempts_at_a_file) {
            return Error{code == ErrorCode::timed_out ? code : ErrorCode::network, outcome.error().reason()};
        }
        if (!sleep_unless_stopped(stop_, access_.retry_delay * (1 << (failures - 1))))
            return Error{ErrorCode::cancelled};
    }
}

Result<HttpResponse> SiteReader::read(const std::string& name, std::uint64_t size, const ByteSink& sink) {
    std::uint64_t left = size;
    const ByteSink bounded = [&](ByteSpan bytes) -> Result<void> {
        const ByteSpan wanted = bytes.first(static_cast<std::size_t>(std::min<std::uint64_t>(left, bytes.size())));
        left -= wanted.size();
        bytes_read_ += wanted.size();
        if (auto taken = sink(wanted); !taken || wanted.size() == bytes.size()) return taken;
        return Error{ErrorCode::untrusted, "it is longer than the " + std::to_string(size) + " bytes that it may have"};
    };
    Result<HttpResponse> response = HttpResponse{};
    if (is_remote()) {
        response = download(name, size, bounded);
    } else if (auto streamed = read_in_steps(locate(name), stop_, bounded); !streamed) {
        response = streamed.error();
    }
    if (response || !response.error().address().empty()) return response;
    return response.error().within(locate(name));
}

Result<void> SiteReader::read_sealed(const std::string& name, SealedFile file, const ByteSink& sink) {
    const Result<HttpResponse> response = read(name, file.size(), [&](ByteSpan bytes) {
        const Result<void> checked = file.take(bytes);
        return checked ? sink(bytes) : checked;
    });
    if (!response) return response.error();
    if (auto whole = file.finish(); !whole) return whole.error().within(locate(name));
    return {};
}

Result<SignedHead> SiteReader::read_head() {
    const std::string name = site::head_path(access_.channel);
    std::vector<std::byte> bytes;
    const Result<HttpResponse> response = read(name, site::max_head_size, [&](ByteSpan piece) {
        bytes.insert(bytes.end(), piece.begin(), piece.end());
        return Result<void>{};
    });
    if (!response && response.error().code() == ErrorCode::not_found) {
        std::string reason = "there is no site with the channel \"" + access_.channel + "\" here";
        const std::vector<std::string> others = is_remote() ? std::vector<std::string>{} : channels_in(access_.site);
        for (const std::string& other : others)
            reason += (&other == others.data() ? "; there is \"" : ", \"") + other + '"';
        return Error{ErrorCode::not_found, reason, locate(name)};
    }
    if (!response && bytes.size() < site::max_head_size) return response.error();
    Result<site::Head> head = site::read_head(bytes, keys_, access_.channel);
    if (!head) return head.error().within(locate(name));
    if (!response) return response.error();
    const auto key = static_cast<std::size_t>(std::ranges::find(keys_, head->signer) - keys_.begin());
    return SignedHead{*std::move(head), pack::share(std::move(bytes)), key, *response};
}

Result<site::ReleaseCatalog> SiteReader::read_catalog(const site::Release& release) {
    const std::string name = site::catalog_path(release);
    std::vector<std::byte> bytes;
    const Result<HttpResponse> response = read(name, release.catalog.size, [&](ByteSpan piece) {
        bytes.insert(bytes.end(), piece.begin(), piece.end());
        return Result<void>{};
    });
    if (!response) return response.error();
    Result<site::ReleaseCatalog> catalog = site::read_catalog_file(bytes, release);
    if (!catalog) return catalog.error().within(locate(name));
    return catalog;
}

Result<SiteReader::Probe> SiteReader::probe(const std::string& name, const ByteRange& range) {
    Probe seen;
    const OnResponse on_response = [&](const HttpResponse& response) -> Result<void> {
        seen.response = response;
        return response.status == 206 ? Result<void>{} : refusal_by_host(response.status);
    };
    const ByteSink on_bytes = [&](ByteSpan bytes) -> Result<void> {
        seen.body.insert(seen.body.end(), bytes.begin(), bytes.end());
        return seen.body.size() <= range.size ? Result<void>{} : Error{ErrorCode::network};
    };
    const Result<void> outcome = send_and_wait(
        *access_.http,
        {.url = url_of(name), .headers = {{"Origin", "https://game.invalid"}}, .range = range, .stop = stop_},
        range.size, on_response, on_bytes);
    if (!outcome && seen.response.status == 0) return outcome.error().within(locate(name));
    return seen;
}

}  // namespace larder::internal::publishing
