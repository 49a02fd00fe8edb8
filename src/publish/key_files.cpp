#include <larder/pack.hpp>
#include <larder/publish.hpp>

#include "core/platform/files.hpp"
#include "core/platform/private_file.hpp"
#include "core/real_path.hpp"
#include "publish/folder_kinds.hpp"
#include "site/keys.hpp"

#include <array>

namespace larder {
namespace internal::publishing {
namespace {

struct KeyFile {
    std::string path;
    std::string text;
    bool is_private = false;
};

Result<void> check_key_folder(const std::string& folder, std::span<const KeyFile> files) {
    if (folder.empty() || is_url(folder)) return Error{ErrorCode::invalid_argument, "keys need a folder", folder};
    const std::string real = real_path(folder);
    for (const KeyFile& file : files) {
        if (file_status(real_path(file.path)) || is_link(file.path)) {
            return Error{ErrorCode::already_exists,
                         "this file exists, and keys are never replaced; for new keys, choose another folder",
                         file.path};
        }
    }
    const auto refuse = [&](const std::string& what) {
        return Error{ErrorCode::invalid_argument, what + ", so private keys in it would reach players", folder};
    };
    if (!site_around(folder).empty()) return refuse("this folder is part of a site");
    if (file_status(join_path(real, pack_catalog_name))) return refuse("this is a pack");
    if (file_status(join_path(real, "larder.toml"))) return refuse("this is a content folder");
    return {};
}

Result<void> fill_key_file(const KeyFile& file) {
    const Result<File> opened = File::create(file.path);
    if (!opened) return opened.error();
    if (auto written = opened->write_at(0, std::as_bytes(std::span{file.text})); !written) return written;
    return opened->sync();
}

/// All or none. A private file is created only where there is nothing, so of two who race, one fails at the first.
Result<void> write_key_files(std::span<const KeyFile> files) {
    Result<void> outcome;
    std::size_t created = 0;
    for (const KeyFile& file : files) {
        if (file.is_private) outcome = create_private_file(file.path);
        if (!outcome) break;
        ++created;
        outcome = fill_key_file(file);
        if (!outcome) break;
    }
    if (outcome) return outcome;
    for (const KeyFile& file : files.first(created)) static_cast<void>(remove_file(file.path));
    return outcome;
}

Result<std::vector<std::string>> generate_key_files(const std::string& folder) {
    const Result<site::PrivateKey> first = site::PrivateKey::generate();
    if (!first) return first.error();
    const Result<site::PrivateKey> spare = site::PrivateKey::generate();
    if (!spare) return spare.error();
    const auto private_file = [&](const char* name, const site::PrivateKey& key) {
        return KeyFile{join_path(folder, name),
                       "# Keep this secret. It signs for " + key.public_key().text() + '\n' + key.text() + '\n', true};
    };
    std::vector keys{first->public_key().text(), spare->public_key().text()};
    const std::array files{private_file("larder.key", *first), private_file("spare.key", *spare),
                           KeyFile{join_path(folder, "public.txt"), keys[0] + '\n' + keys[1] + '\n'}};
    Result<void> outcome = check_key_folder(folder, files);
    if (outcome) outcome = create_folders(folder);
    if (outcome) outcome = write_key_files(files);
    if (outcome) outcome = sync_folder(folder);
    if (!outcome) return outcome.error();
    return keys;
}

}  // namespace
}  // namespace internal::publishing

Result<std::vector<std::string>> generate_keys(const Path& folder) {
    return internal::publishing::generate_key_files(folder.utf8());
}

}  // namespace larder
