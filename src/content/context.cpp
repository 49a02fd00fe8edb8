#include <larder/content/context.hpp>

#include "core/text.hpp"

namespace larder {

std::string FileContext::text() const {
    return internal::decode_text(bytes().text());
}

Result<std::string> FileContext::read_text(std::string_view path) {
    const Result<Bytes> bytes = read(path);
    if (!bytes) return bytes.error();
    return internal::decode_text(bytes->text());
}

}  // namespace larder
