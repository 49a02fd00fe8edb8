#include "content/cook/inputs.hpp"

#include "core/records.hpp"

namespace larder::internal::cook {
namespace {

Answer answer_of(const Hash& state) {
    return {state, Stamp{state.low}};
}

}  // namespace

std::optional<FoundFile> InputFiles::find(const Input& input) {
    if (input.kind != Input::Kind::any_file) return finder_.find(input.name);
    std::string path = to_utf8(to_native(folder()) / to_native(input.name));
    const Result<FileStatus> status = file_status(path);
    if (!status || status->kind != FileKind::regular) return {};
    return FoundFile{std::move(path), *status};
}

Answer InputFiles::answer(const Input& input) {
    Answer result;
    if (input.kind == Input::Kind::matches) {
        list(input, result);
        return result;
    }
    const std::int64_t started = now();
    const std::optional<FoundFile> found = find(input);
    if (!found) return result;
    if (input.kind == Input::Kind::presence) return answer_of({1, 1});
    result = {{}, stamp_of(found->status), has_settled(found->status, started)};
    {
        const std::scoped_lock lock{mutex_};
        const auto known = hashed_.find(found->path);
        if (known != hashed_.end() && known->second.stamp == result.stamp) return known->second;
    }
    const Result<File> file = File::open(found->path);
    const Result<Hash> hash = file ? hash_of(*file, 0, file->size()) : file.error();
    // A file that cannot be read is neither absent nor any bytes.
    if (!hash) return {{1, 0}, result.stamp, false};
    result.state = *hash;
    if (const std::scoped_lock lock{mutex_}; result.settled) hashed_[found->path] = result;
    return result;
}

Stamp InputFiles::stamp(const Input& input) {
    if (input.kind == Input::Kind::matches || input.kind == Input::Kind::presence) return answer(input).stamp;
    const std::optional<FoundFile> found = find(input);
    return found ? stamp_of(found->status) : Stamp{};
}

Result<Bytes> InputFiles::read(const Input& input, Answer& answer) {
    answer = {};
    const std::optional<FoundFile> found = find(input);
    if (!found) return Error{ErrorCode::not_found, "no such file", input.name};
    Result<Bytes> bytes = read(*found, answer);
    if (!bytes) return Error{bytes.error().code(), bytes.error().reason(), input.name};
    return bytes;
}

Result<Bytes> InputFiles::read(const FoundFile& file, Answer& answer) const {
    answer = {{}, stamp_of(file.status), has_settled(file.status, now())};
    if (file.status.size > max_cooked_size) {
        return Error{ErrorCode::limit_exceeded, "a file that cooking reads must be under 2 GiB"};
    }
    Result<Bytes> bytes = read_file(file.path, std::pmr::new_delete_resource());
    if (bytes) answer.state = hash_of(bytes->text());
    return bytes;
}

std::vector<std::string> InputFiles::list(const Input& input, Answer& answer) {
    const std::string_view name = input.name;
    const std::size_t gap = name.find('\0');
    std::vector<std::string> found = finder_.list(name.substr(0, gap), name.substr(gap + 1));
    RecordWriter names;
    for (const std::string& address : found) names.put_text(address);
    answer = answer_of(hash_of(names.bytes()));
    return found;
}

}  // namespace larder::internal::cook
