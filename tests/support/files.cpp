#include "support/files.hpp"

#include "core/platform/files.hpp"
#include "core/text.hpp"

#include <cstdlib>
#include <random>
#include <stdexcept>

namespace larder::test {

TempFolder::TempFolder() {
    std::random_device random;
    const std::string name = "larder-" + internal::to_hex(std::uint64_t{random()} << 32U | random());
    path_ = internal::to_utf8(std::filesystem::temp_directory_path() / name);
    std::filesystem::create_directories(internal::to_native(path_));
}

TempFolder::~TempFolder() {
    static_cast<void>(internal::remove_tree(path_));
}

std::string TempFolder::operator/(std::string_view relative) const {
    return internal::join_path(path_, relative);
}

void TempFolder::write(std::string_view relative, std::string_view contents) const {
    const std::string file = *this / relative;
    Result<void> written = internal::create_folders(internal::to_utf8(internal::to_native(file).parent_path()));
    if (written) written = internal::write_file(file, std::as_bytes(std::span{contents}));
    if (!written) throw std::runtime_error{written.error().message()};
}

std::string TempFolder::read(std::string_view relative) const {
    const Result<Bytes> bytes = internal::read_file(*this / relative);
    if (!bytes) throw std::runtime_error{bytes.error().message()};
    return std::string{bytes->text()};
}

std::string corpus_path(std::string_view relative) {
    const char* corpus = std::getenv("LARDER_CORPUS");
    return corpus == nullptr || *corpus == '\0' ? std::string{} : internal::join_path(corpus, relative);
}

}  // namespace larder::test
