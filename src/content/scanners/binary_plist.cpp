#include "content/scanners/formats.hpp"
#include "core/text.hpp"

#include <pugixml.hpp>

// A binary property list is its objects, a table of where each starts, and a trailer. Numbers are big-endian.
namespace larder::internal {
namespace {

constexpr std::size_t plist_trailer_size = 32;

/// Deep enough for `properties.spritesheets`, and short of the insides of a sheet's frames.
constexpr int max_plist_depth = 3;

class BinaryPlistReader {
public:
    explicit BinaryPlistReader(std::string_view bytes)
        : bytes_(bytes),
          trailer_(bytes.size() - plist_trailer_size),
          offset_size_(number(trailer_ + 6, 1)),
          reference_size_(number(trailer_ + 7, 1)),
          table_(number(trailer_ + 24, 8)),
          budget_(std::uint64_t{bytes.size()} * 4) {}

    bool read(pugi::xml_node root) {
        append(number(trailer_ + 16, 8), root, "string", 0);
        return intact_;
    }

private:
    std::string_view slice(std::uint64_t at, std::uint64_t size) {
        intact_ = intact_ && at <= bytes_.size() && size <= bytes_.size() - at;
        return intact_ ? bytes_.substr(static_cast<std::size_t>(at), static_cast<std::size_t>(size)) : "";
    }

    std::uint64_t number(std::uint64_t at, std::uint64_t size) {
        intact_ = intact_ && size >= 1 && size <= 8;
        std::uint64_t value = 0;
        for (const char byte : slice(at, size)) value = value << 8U | static_cast<unsigned char>(byte);
        return value;
    }

    /// Objects may be shared or hold themselves, so the work is limited by the size of the file.
    bool spend(std::uint64_t cost) {
        intact_ = intact_ && cost <= budget_;
        budget_ -= intact_ ? cost : 0;
        return intact_;
    }

    /// A string becomes an element called `string_tag`.
    void append(std::uint64_t object, pugi::xml_node parent, const char* string_tag, int depth) {
        enum Type : std::uint8_t { data = 4, ascii = 5, utf16 = 6, array = 10, dictionary = 13 };
        std::uint64_t at = number(table_ + object * offset_size_, offset_size_);
        const std::uint64_t marker = number(at++, 1);
        const std::uint64_t type = marker >> 4U;
        std::uint64_t count = marker & 15U;
        if (count == 15 && type >= data) {
            const std::uint64_t size = std::uint64_t{1} << (number(at++, 1) & 3U);
            count = number(at, size);
            at += size;
        }
        if (!spend(1)) return;
        if (type == ascii || type == utf16) {
            if (!spend(count)) return;
            const std::string text = type == ascii ? std::string{slice(at, count)}
                                                   : decode_text(std::string{"\xFE\xFF"}.append(slice(at, count * 2)));
            parent.append_child(string_tag).text() = text.c_str();
        } else if (type == array || type == dictionary) {
            const pugi::xml_node node = parent.append_child(type == array ? "array" : "dict");
            for (std::uint64_t item = 0; item < count && depth < max_plist_depth && intact_; ++item) {
                if (type == dictionary)
                    append(number(at + item * reference_size_, reference_size_), node, "key", max_plist_depth);
                const std::uint64_t place = type == dictionary ? count + item : item;
                // Only the few members that can name a file are opened.
                const std::string_view key = node.last_child().child_value();
                const bool opened = key == "metadata" || key == "properties" || key == "spritesheets";
                append(number(at + place * reference_size_, reference_size_), node, "string",
                       opened ? depth + 1 : max_plist_depth);
            }
        } else {
            parent.append_child("other").text() = type == data && count > 0 ? "data" : "";
        }
    }

    std::string_view bytes_;
    bool intact_ = true;
    std::uint64_t trailer_;
    std::uint64_t offset_size_;
    std::uint64_t reference_size_;
    std::uint64_t table_;
    std::uint64_t budget_;
};

}  // namespace

bool outline_binary_plist(std::string_view bytes, pugi::xml_document& document) {
    return bytes.size() > plist_trailer_size && BinaryPlistReader{bytes}.read(document.append_child("plist"));
}

}  // namespace larder::internal
