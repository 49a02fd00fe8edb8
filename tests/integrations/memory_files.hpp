#pragma once

#include <larder/core/source.hpp>

#include <map>
#include <string>
#include <utility>

namespace larder::test {

/// A fixed set of files as a source with one bundle.
class MemoryFiles final : public Source {
public:
    /// It opens, but its bytes cannot be read.
    static constexpr std::string_view unreadable = "unreadable.bin";

    using Files = std::map<std::string, std::string, std::less<>>;
    explicit MemoryFiles(Files files) : files_(std::move(files)) {}

    std::string name() const override { return "memory"; }

    void list(const std::function<void(const AssetInfo&)>& visit) override {
        for (const auto& [address, contents] : files_) visit({address, contents.size(), "everything"});
    }

    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        const auto file = files_.find(address);
        if (file == files_.end()) return Error{ErrorCode::not_found};
        return AssetInfo{file->first, file->second.size(), "everything"};
    }

    void read(const ReadRequest& request, ReadDone done) override {
        const auto file = files_.find(request.address);
        if (file == files_.end()) return done(Error{ErrorCode::not_found});
        if (request.address == unreadable && request.range.size > 0) {
            return done(Error{ErrorCode::io, "the disk is gone", file->first});
        }
        done(ReadData{Bytes::copy_of(file->second).slice(request.range.offset, request.range.size)});
    }

    std::vector<BundleInfo> bundles() override { return {{.name = "everything", .open = true}}; }

private:
    Files files_;
};

inline std::shared_ptr<Source> memory_files(MemoryFiles::Files files) {
    return std::make_shared<MemoryFiles>(std::move(files));
}

}  // namespace larder::test
