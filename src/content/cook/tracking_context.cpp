#include "content/cook/tracking_context.hpp"

#include <larder/core/address.hpp>

#include "core/address_parts.hpp"
#include "core/glob.hpp"

namespace larder::internal::cook {
namespace {

/// Where the wildcards start in `resolved`, a pattern from the root. The folders of `address` are names, whatever
/// they hold.
std::size_t start_of_pattern(std::string_view resolved, std::string_view address) {
    std::size_t start = 0;
    for (std::size_t slash = resolved.find('/'); slash != std::string_view::npos; slash = resolved.find('/', start)) {
        const bool wild = resolved.substr(start, slash - start).find_first_of("*?{") != std::string_view::npos;
        if (wild && !address.starts_with(resolved.substr(0, slash + 1))) break;
        start = slash + 1;
    }
    return start;
}

}  // namespace

Result<PlacedPattern> place_pattern(std::string_view address, std::string_view pattern) {
    const bool is_folder = pattern.ends_with('/') || pattern.ends_with('\\');
    const Result<std::string> resolved = resolve_reference(address, std::string{pattern} + (is_folder ? "*" : ""));
    if (!resolved) return resolved.error();
    const std::size_t start = start_of_pattern(*resolved, address);
    PlacedPattern placed{resolved->substr(0, start == 0 ? 0 : start - 1), resolved->substr(start)};
    if (const Result<Glob> glob = Glob::parse(placed.pattern); !glob) return glob.error();
    return placed;
}

Result<Bytes> TrackingContext::read(std::string_view path) {
    Result<std::string> target = resolve_reference(work_.address, path);
    if (!target) return target.error();
    const Input input{Input::Kind::bytes, *std::move(target)};
    Answer answer;
    Result<Bytes> bytes = files_.read(input, answer);
    note(input, answer);
    if (!bytes && bytes.error().code() != ErrorCode::not_found) spoilt_ = bytes.error();
    return bytes;
}

bool TrackingContext::exists(std::string_view path) {
    Result<std::string> target = resolve_reference(work_.address, path);
    if (!target) return false;
    const Input input{Input::Kind::presence, *std::move(target)};
    const Answer answer = files_.answer(input);
    note(input, answer);
    return answer.state != Hash{};
}

Result<std::vector<std::string>> TrackingContext::list(std::string_view pattern) {
    const Result<PlacedPattern> placed = place_pattern(work_.address, pattern);
    if (!placed) return placed.error();
    const Input input{Input::Kind::matches, placed->base + '\0' + placed->pattern};
    Answer answer;
    std::vector<std::string> found = files_.list(input, answer);
    note(input, answer);
    for (std::string& path : found) path.insert(path.begin(), '/');
    return found;
}

void TrackingContext::note(const Input& input, const Answer& answer) {
    if (work_.read.try_emplace(input, answer).first->second.state == answer.state) return;
    spoilt_ = Error{ErrorCode::io, "it changed while it was being read", input.name.substr(0, input.name.find('\0'))};
}

}  // namespace larder::internal::cook
