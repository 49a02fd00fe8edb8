#include "browser/fetch.hpp"

#include <emscripten.h>
#include <emscripten/threading.h>

#include <vector>

namespace larder::internal::browser {

/// What the script holds, until it calls `larder_fetch_end`.
struct Fetching {
    std::shared_ptr<Exchange> exchange;
    std::vector<std::byte> buffer{};  ///< The script puts each thing that it has to say here.

    std::string_view text() const noexcept { return {reinterpret_cast<const char*>(buffer.data()), buffer.size()}; }
};

extern "C" {

EMSCRIPTEN_KEEPALIVE std::byte* larder_fetch_buffer(Fetching* fetching, std::size_t size) {
    fetching->buffer.resize(size);
    return fetching->buffer.data();
}

EMSCRIPTEN_KEEPALIVE bool larder_fetch_goes_on(Fetching* fetching) {
    return fetching->exchange->goes_on();
}

EMSCRIPTEN_KEEPALIVE bool larder_fetch_begin(Fetching* fetching, int status) {
    return fetching->exchange->begin(status, fetching->text());
}

EMSCRIPTEN_KEEPALIVE bool larder_fetch_write(Fetching* fetching) {
    return fetching->exchange->write(fetching->buffer);
}

/// The buffer holds the failure, if there was one.
EMSCRIPTEN_KEEPALIVE void larder_fetch_end(Fetching* fetching) {
    const std::unique_ptr<Fetching> last{fetching};
    last->exchange->end(last->buffer.empty() ? Result<void>{} : Error{ErrorCode::network, std::string{last->text()}});
}

}  // extern "C"

// clang-format off
EM_JS_DEPS(larder_fetch, "$UTF8ToString");
EM_JS(void, larder_fetch_start, (Fetching* fetching, const char* url_text, const char* header_text, bool put,
                                 const std::byte* body, std::size_t body_size), {
    const url = UTF8ToString(url_text);
    const headers = UTF8ToString(header_text).split("\n").filter(Boolean).map(
        line => [line.slice(0, line.indexOf(":")), line.slice(line.indexOf(":") + 1)]);
    const dropper = new AbortController();
    // Larder keeps what it downloads, and a browser's cache would take the ranges of one file in turn.
    const options = {headers, cache: "no-store", signal: dropper.signal};
    if (put) Object.assign(options, {method: "PUT", redirect: "error", body: HEAPU8.slice(body, body + body_size)});

    const hand = bytes => {
        const buffer = _larder_fetch_buffer(fetching, bytes.length) >>> 0;
        HEAPU8.set(bytes, buffer);
    };
    const say = text => hand(new TextEncoder().encode(text));
    const watch = setInterval(() => _larder_fetch_goes_on(fetching) || dropper.abort(), 100);
    const receive = async () => {
        const response = await fetch(url, options);
        if (url.toLowerCase().startsWith("https:") && response.url.startsWith("http:")) {
            return "the server redirects from HTTPS to HTTP";
        }
        say([...response.headers].map(header => header.join(":")).join("\n"));
        const reader = _larder_fetch_begin(fetching, response.status) && response.body?.getReader();
        while (reader) {
            const piece = await reader.read();
            if (piece.done) break;
            hand(piece.value);
            if (!_larder_fetch_write(fetching)) break;
        }
        return "";
    };
    receive().catch(cause => "the browser cannot fetch it (" + cause.message + "); is it offline, or refused by CORS?")
        .then(failure => {
            clearInterval(watch);
            dropper.abort();
            say(failure);
            _larder_fetch_end(fetching);
        });
});
// clang-format on

namespace {

void start_on_main_thread(void* owned) {
    auto* fetching = static_cast<Fetching*>(owned);
    const HttpRequest& request = fetching->exchange->request();
    larder_fetch_start(fetching, request.url.c_str(), fetching->exchange->header_lines().c_str(),
                       request.method == HttpMethod::put, request.body.data(), request.body.size());
}

}  // namespace

void fetch(std::shared_ptr<Exchange> exchange) {
    auto* fetching = new Fetching{std::move(exchange)};
#ifdef __EMSCRIPTEN_PTHREADS__
    // A worker that sleeps between steps never returns to its event loop, so no reply would reach it.
    emscripten_async_run_in_main_runtime_thread(EM_FUNC_SIG_VI, &start_on_main_thread, fetching);
#else
    start_on_main_thread(fetching);
#endif
}

}  // namespace larder::internal::browser
