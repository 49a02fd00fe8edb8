#pragma once

#include <larder/http.hpp>

#include "core/platform/files.hpp"

namespace larder::internal::live {

/// Answers as a static server would, from files. A request's URL is a path, and `send` blocks to read it.
class FolderHost final : public Http {
public:
    void send(HttpRequest request, std::shared_ptr<HttpSink> sink) override { sink->end(serve(request, *sink)); }

private:
    static Result<void> serve(const HttpRequest& request, HttpSink& sink) {
        const Result<File> file = File::open(request.url);
        if (!file && file.error().code() == ErrorCode::not_found) {
            (void)sink.begin({.status = 404});  // So that it is not asked for again.
        }
        if (!file) return file.error();
        const ByteRange range = request.range.value_or(ByteRange{});
        const int status = !request.range ? 200 : range.offset < file->size() ? 206 : 416;
        if (auto begun = sink.begin({.status = status}); !begun) return begun;

        std::vector<std::byte> buffer(std::size_t{64} << 10);
        std::uint64_t offset = range.offset;
        for (std::uint64_t left = std::min(range.size, file->size() - std::min(offset, file->size())); left > 0;) {
            const std::span piece{buffer.data(),
                                  static_cast<std::size_t>(std::min<std::uint64_t>(left, buffer.size()))};
            if (auto read = file->read_at(offset, piece); !read) return read;
            if (auto written = sink.write(piece); !written) return written;
            offset += piece.size();
            left -= piece.size();
        }
        return {};
    }
};

}  // namespace larder::internal::live
