#pragma once

#include "unity/archive.hpp"
#include "unity/contents.hpp"
#include "unity/serialized_file.hpp"

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace larder::internal::unity {

/// An object of an open bundle.
struct Object {
    std::uint32_t file = 0;
    const ObjectEntry* entry = nullptr;

    Target target() const { return {file, entry->path_id}; }
    std::int32_t class_id() const { return entry->type->class_id; }
};

/// Where the bytes that an object stands for lie.
struct Payload {
    Extent extent;     ///< Of the bundle's stream, or if there is a `path`, of the entry that it names.
    std::string path;  ///< Of streamed data.
};

inline Payload as_payload(const StreamedData& streamed) {
    return {{streamed.offset, streamed.size}, std::string{streamed.path}};
}

/// One open bundle. Any thread.
class Bundle {
public:
    Bundle(std::string name, const Bytes& file, const Memory& memory);

    const std::string& name() const { return name_; }
    const Archive& archive() const { return archive_; }
    const BlockStream& stream() const { return archive_.stream(); }
    const std::vector<SerializedFile>& files() const { return files_; }
    const Contents& contents() const { return *contents_; }
    const std::shared_ptr<const Contents>& shared_contents() const { return contents_; }

    std::optional<Object> find(Target target) const;

    /// All of them, in the order in which they are stored, which is the quickest to read.
    std::vector<Object> objects() const;

    /// The main object, then the sub-assets.
    std::vector<Object> objects_of(const Asset& asset) const;

    ObjectData read(Object object) const;

    /// Its `m_Name`, or a shader's parsed name. Empty if it has none.
    std::string name_of(Object object) const;

    /// A TextAsset's text, a texture's pixels, a clip's or a font's file; otherwise the object as it is serialized.
    Payload payload_of(Object object) const;

    /// The assets that `name` is the path, the file name or the stem of, ignoring case. The list is of the first of
    /// those three that gives any for which `accepts` holds.
    std::vector<const Asset*> assets_called(std::string_view name,
                                            const std::function<bool(const Asset&)>& accepts) const;

private:
    template <class Look>
    auto peek(Object object, const Look& look) const;

    std::string name_;
    Archive archive_;
    std::vector<SerializedFile> files_;
    std::shared_ptr<const Contents> contents_;

    mutable std::mutex mutex_;
    mutable std::unordered_map<const ObjectEntry*, Payload> payloads_;
    mutable std::once_flag spellings_made_;
    mutable std::array<std::vector<std::pair<std::string, const Asset*>>, 3> spellings_;
};

/// The streamed data that an object with no type tree seems to name, and the bytes of the object that name it.
struct GuessedStream {
    StreamedData data;
    std::size_t start = 0;
    std::size_t end = 0;
};
std::optional<GuessedStream> guess_stream(const ObjectData& object);

}  // namespace larder::internal::unity
