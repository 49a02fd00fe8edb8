#pragma once

#include <larder/core/address.hpp>
#include <larder/integrations/detail/physfs_file.hpp>
#include <larder/integrations/detail/physfs_tree.hpp>

#include <physfs.h>

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <utility>

// The functions that PhysicsFS calls.
namespace larder::physfs::detail {

using OnError = std::function<void(const Error&)>;

inline PHYSFS_ErrorCode physfs_code_for(ErrorCode code) {
    switch (code) {
        case ErrorCode::not_found:
            return PHYSFS_ERR_NOT_FOUND;
        case ErrorCode::invalid_address:
        case ErrorCode::ambiguous:
            return PHYSFS_ERR_BAD_FILENAME;
        case ErrorCode::io:
        case ErrorCode::missing_bundle:
        case ErrorCode::network:
        case ErrorCode::timed_out:
            return PHYSFS_ERR_IO;
        case ErrorCode::corrupt:
        case ErrorCode::wrong_format:
        case ErrorCode::untrusted:
            return PHYSFS_ERR_CORRUPT;
        case ErrorCode::unsupported:
            return PHYSFS_ERR_UNSUPPORTED;
        case ErrorCode::encrypted:
            return PHYSFS_ERR_BAD_PASSWORD;
        case ErrorCode::limit_exceeded:
            return PHYSFS_ERR_OUT_OF_MEMORY;
        case ErrorCode::would_block:
            return PHYSFS_ERR_BUSY;
        case ErrorCode::disk_full:
            return PHYSFS_ERR_NO_SPACE;
        default:
            return PHYSFS_ERR_OTHER_ERROR;
    }
}

/// PhysicsFS has room only for a code, so the words go to the game.
inline void report(const Error& error, const OnError& on_error) {
    const bool is_failure = error.code() != ErrorCode::would_block;
    if (is_failure && on_error) {
        on_error(error);
    } else if (is_failure) {
        std::string text = error.message();
        for (char& letter : text) letter = static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
        std::fprintf(stderr, "larder: error: %s\n", text.c_str());
    }
    PHYSFS_setErrorCode(physfs_code_for(error.code()));
}

template <class Value>
Value fail(PHYSFS_ErrorCode code, Value value) {
    PHYSFS_setErrorCode(code);
    return value;
}

/// An open file as a `PHYSFS_Io`, which owns it.
class FileIo {
public:
    static PHYSFS_Io* make(File file, OnError on_error) {
        return &(new FileIo{std::move(file), std::move(on_error)})->io_;
    }

private:
    FileIo(File file, OnError on_error) : file_(std::move(file)), on_error_(std::move(on_error)) {}

    static FileIo& of(PHYSFS_Io* io) { return *static_cast<FileIo*>(io->opaque); }

    static PHYSFS_sint64 read(PHYSFS_Io* io, void* buffer, PHYSFS_uint64 size) noexcept {
        FileIo& self = of(io);
        const auto count = self.file_.read({static_cast<std::byte*>(buffer), static_cast<std::size_t>(size)});
        if (count) return static_cast<PHYSFS_sint64>(*count);
        report(count.error().within(self.file_.address()), self.on_error_);
        return -1;
    }
    static int seek(PHYSFS_Io* io, PHYSFS_uint64 position) noexcept {
        if (position > of(io).file_.size()) return fail(PHYSFS_ERR_PAST_EOF, 0);
        of(io).file_.seek(position);
        return 1;
    }
    // As with PhysicsFS's own files, a duplicate starts at the beginning.
    static PHYSFS_Io* duplicate(PHYSFS_Io* io) noexcept {
        File twin = of(io).file_;
        twin.seek(0);
        return make(std::move(twin), of(io).on_error_);
    }
    static PHYSFS_sint64 write(PHYSFS_Io* /*io*/, const void* /*buffer*/, PHYSFS_uint64 /*size*/) noexcept {
        return fail(PHYSFS_ERR_READ_ONLY, -1);
    }
    static PHYSFS_sint64 tell(PHYSFS_Io* io) noexcept { return static_cast<PHYSFS_sint64>(of(io).file_.position()); }
    static PHYSFS_sint64 length(PHYSFS_Io* io) noexcept { return static_cast<PHYSFS_sint64>(of(io).file_.size()); }
    static int flush(PHYSFS_Io* /*io*/) noexcept { return 1; }
    static void destroy(PHYSFS_Io* io) noexcept { delete &of(io); }

    File file_;
    OnError on_error_;
    PHYSFS_Io io_{0, this, read, write, seek, tell, length, duplicate, flush, destroy};
};

/// One mounted source.
class Archive {
public:
    Archive(std::shared_ptr<Tree> tree, OnError on_error)
        : tree_(std::move(tree)), reads_(std::make_shared<Reads>(tree_)), on_error_(std::move(on_error)) {}

    int describe(const std::string& path, PHYSFS_Stat& status) {
        status = {0, -1, -1, -1, PHYSFS_FILETYPE_DIRECTORY, 1};
        if (tree_->folders()->has(path)) return 1;
        const Result<AssetInfo> file = find(path);
        if (!file && file.error().code() == ErrorCode::not_found) return fail(PHYSFS_ERR_NOT_FOUND, 0);
        // A file that cannot be read still exists. Opening it tells why.
        status.filesize = file ? static_cast<PHYSFS_sint64>(file->size) : -1;
        status.filetype = PHYSFS_FILETYPE_REGULAR;
        return 1;
    }

    PHYSFS_EnumerateCallbackResult enumerate(const char* folder, PHYSFS_EnumerateCallback visit, const char* as_asked,
                                             void* context) {
        for (const std::string& name : tree_->folders()->names_in(folder)) {
            const PHYSFS_EnumerateCallbackResult next = visit(context, as_asked, name.c_str());
            if (next == PHYSFS_ENUM_ERROR) return fail(PHYSFS_ERR_APP_CALLBACK, next);
            if (next == PHYSFS_ENUM_STOP) return next;
        }
        return PHYSFS_ENUM_OK;
    }

    // PhysicsFS holds its one lock meanwhile, so nothing is read or fetched yet.
    PHYSFS_Io* open(const std::string& path) {
        Result<AssetInfo> file = find(path);
        if (file) return FileIo::make({reads_, *std::move(file)}, on_error_);
        if (file.error().code() == ErrorCode::not_found) {
            PHYSFS_setErrorCode(tree_->folders()->has(path) ? PHYSFS_ERR_NOT_A_FILE : PHYSFS_ERR_NOT_FOUND);
        } else {
            report(file.error().within(path), on_error_);
        }
        return nullptr;
    }

private:
    Result<AssetInfo> find(const std::string& path) {
        const Result<std::string> address = normalize_address(path);
        return address && *address == path ? tree_->find(path, {}) : Error{ErrorCode::not_found};
    }

    std::shared_ptr<Tree> tree_;
    std::shared_ptr<Reads> reads_;
    OnError on_error_;
};

/// PhysicsFS mounts only streams. This empty one, which no other archiver takes, hands an `Archive` to ours.
class Carrier {
public:
    explicit Carrier(std::unique_ptr<Archive> archive) : archive_(std::move(archive)) {}
    Carrier(const Carrier&) = delete;
    Carrier& operator=(const Carrier&) = delete;
    ~Carrier() = default;

    PHYSFS_Io* io() { return &io_; }
    bool delivered() const { return archive_ == nullptr; }

    /// Null for any other stream.
    static Archive* unload(PHYSFS_Io* io) {
        return io != nullptr && io->read == read ? static_cast<Carrier*>(io->opaque)->archive_.release() : nullptr;
    }

private:
    // No linker may fold this into another stream's function, since its address tells a carrier.
    static PHYSFS_sint64 read(PHYSFS_Io* io, void* /*buffer*/, PHYSFS_uint64 /*size*/) noexcept {
        return io->read == read ? 0 : -1;
    }

    std::unique_ptr<Archive> archive_;
    PHYSFS_Io io_{0,
                  this,
                  read,
                  [](PHYSFS_Io*, const void*, PHYSFS_uint64) { return fail<PHYSFS_sint64>(PHYSFS_ERR_READ_ONLY, -1); },
                  [](PHYSFS_Io*, PHYSFS_uint64 position) { return position == 0 ? 1 : fail(PHYSFS_ERR_PAST_EOF, 0); },
                  [](PHYSFS_Io*) { return PHYSFS_sint64{0}; },
                  [](PHYSFS_Io*) { return PHYSFS_sint64{0}; },
                  [](PHYSFS_Io*) { return fail<PHYSFS_Io*>(PHYSFS_ERR_UNSUPPORTED, nullptr); },
                  [](PHYSFS_Io*) { return 1; },
                  [](PHYSFS_Io*) {}};
};

/// False if PhysicsFS refuses. It forgets its archivers in `PHYSFS_deinit`, so this is called for each mount.
inline bool register_archiver() {
    // Each shared library that includes this header may have its own copy, which needs a name of its own.
    const std::string extension = "larder" + std::to_string(reinterpret_cast<std::uintptr_t>(&Carrier::unload));
    const auto refuse_to_open = [](void*, const char*) { return fail<PHYSFS_Io*>(PHYSFS_ERR_READ_ONLY, nullptr); };
    const auto refuse_to_change = [](void*, const char*) { return fail(PHYSFS_ERR_READ_ONLY, 0); };
    const PHYSFS_Archiver archiver{
        0,
        {extension.c_str(), "A Larder source", "The Larder authors", "", 0},
        [](PHYSFS_Io* io, const char*, int, int* claimed) noexcept -> void* {
            Archive* archive = Carrier::unload(io);
            if (archive != nullptr) *claimed = 1;
            return archive;
        },
        [](void* archive, const char* folder, PHYSFS_EnumerateCallback visit, const char* as_asked, void* context) {
            return static_cast<Archive*>(archive)->enumerate(folder, visit, as_asked, context);
        },
        [](void* archive, const char* path) noexcept { return static_cast<Archive*>(archive)->open(path); },
        refuse_to_open,
        refuse_to_open,
        refuse_to_change,
        refuse_to_change,
        [](void* archive, const char* path, PHYSFS_Stat* status) noexcept {
            return static_cast<Archive*>(archive)->describe(path, *status);
        },
        [](void* archive) noexcept { delete static_cast<Archive*>(archive); }};
    return PHYSFS_registerArchiver(&archiver) != 0 || PHYSFS_getLastErrorCode() == PHYSFS_ERR_DUPLICATE;
}

}  // namespace larder::physfs::detail
