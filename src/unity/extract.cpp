#include "unity/extract.hpp"

#include "core/address_parts.hpp"
#include "core/text.hpp"
#include "unity/classes.hpp"

#include <charconv>
#include <cmath>

namespace larder::internal::unity {
namespace {

/// `text` as part of one file's name.
std::string name_part(std::string_view text) {
    constexpr std::size_t longest = 64;
    std::string part;
    while (!text.empty() && part.size() < longest) {
        const std::size_t length = utf8_sequence_length(text);
        const bool plain = length > 1 || (length == 1 && text[0] > ' ' &&
                                          std::string_view{R"(/\:*?"<>|)"}.find(text[0]) == std::string_view::npos);
        part += plain ? text.substr(0, length) : "_";
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return part;
}

/// Writes one object as JSON text, with its fields in Unity's order.
class ObjectWriter : public FieldVisitor {
public:
    static constexpr bool decodes = true;

    ObjectWriter(Build& build, std::size_t index, const std::shared_ptr<const Bundle>& bundle, Object object,
                 std::string base, const TakeFile& take)
        : build_(build), index_(index), bundle_(bundle), object_(object), base_(std::move(base)), take_(take) {}

    void write(std::string_view name) {
        begin_object();
        member("address", build_.address(index_, bundle_->contents().name_of(object_.target())));
        member("class", object_.entry->type->class_name());
        member("name", name);
        key("fields");
        walk_object(bundle_->read(object_), *this);
        end_object();
        text_ += '\n';
        take_(base_ + ".json", std::as_bytes(std::span{text_}));
    }

    void number(bool value) { literal(value ? "true" : "false"); }

    template <class Number>
    void number(Number value) {
        if constexpr (std::is_floating_point_v<Number>) {
            if (!std::isfinite(value)) return text(std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
        }
        std::array<char, 32> digits{};
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        literal({digits.data(), end});
    }

    void begin_object() { open("{"); }
    void end_object() { close('}'); }
    void begin_array(std::size_t /*count*/) { open("["); }
    void end_array() { close(']'); }

    void key(std::string_view name) {
        start_line();
        text_.append(json_string(name)).append(": ");
        keys_.back() = name;
        after_key_ = true;
    }

    void text(std::string_view value) {
        is_utf8(value) ? literal(json_string(value)) : bytes_in_file(std::as_bytes(std::span{value}));
    }

    void bytes(ByteSpan value) {
        constexpr std::size_t most_inline = 256;
        if (value.size() > most_inline || (!value.empty() && keys_.back() == "image data")) return bytes_in_file(value);
        std::string list;
        for (const std::byte byte : value)
            list += (list.empty() ? "" : ", ") + std::to_string(std::to_integer<int>(byte));
        literal('[' + list + ']');
    }

    void reference(Reference value) {
        std::string made =
            "{\"m_FileID\": " + std::to_string(value.file_id) + ", \"m_PathID\": " + std::to_string(value.path_id);
        const std::optional<Target> target = bundle_->contents().target_of(object_.file, value);
        const std::string address = target ? build_.address_of(index_, bundle_->contents(), *target) : std::string{};
        if (!address.empty()) made += ", \"address\": " + json_string(address);
        literal(made + '}');
    }

    void streamed(const StreamedData& value) {
        if (value.size == 0 || !value.path.starts_with("archive:")) return;
        name_file(keys_[keys_.size() - 2], build_.locate(index_, bundle_, as_payload(value)).read());
    }

private:
    void start_line() {
        build_.memory().check(text_.size());
        if (std::exchange(after_key_, false) || keys_.empty()) return;
        text_.append(std::exchange(empty_, false) ? "\n" : ",\n").append(2 * keys_.size(), ' ');
    }

    void literal(std::string_view value) {
        start_line();
        text_ += value;
    }

    void member(std::string_view name, std::string_view value) {
        key(name);
        literal(json_string(value));
    }

    void open(std::string_view bracket) {
        literal(bracket);
        keys_.push_back(keys_.empty() ? std::string_view{} : keys_.back());
        empty_ = true;
    }

    void close(char bracket) {
        keys_.pop_back();
        if (!std::exchange(empty_, false)) text_.append("\n").append(2 * keys_.size(), ' ');
        text_ += bracket;
    }

    void name_file(std::string_view field, ByteSpan contents) {
        const std::string part = name_part(field);
        const int uses = ++uses_[part];
        const std::string name = base_ + '.' + part + (uses > 1 ? '.' + std::to_string(uses) : "") + ".bin";
        take_(name, contents);
        member("file", file_name_of(name));
    }

    void bytes_in_file(ByteSpan value) {
        begin_object();
        name_file(keys_.back(), value);
        key("size");
        number(value.size());
        end_object();
    }

    Build& build_;
    std::size_t index_;
    const std::shared_ptr<const Bundle>& bundle_;
    Object object_;
    std::string base_;
    const TakeFile& take_;
    std::string text_;
    std::vector<std::string_view> keys_;  ///< The latest at each open level.
    std::map<std::string, int> uses_;
    bool after_key_ = false;
    bool empty_ = false;
};

}  // namespace

std::vector<Object> objects_of(const Found& found) {
    if (!found.is_whole_asset()) return {*found.object};
    const Bundle& bundle = *found.bundle;
    std::vector<Object> objects = bundle.objects_of(*found.asset);
    for (const Target target : bundle.contents().preload_of(*found.asset)) {
        const std::optional<Object> object = bundle.find(target);
        if (object && bundle.contents().asset_of(target) == nullptr) objects.push_back(*object);
    }
    if (const std::optional<std::uint32_t> file = found.asset->scene_file) {
        const auto shared = bundle.contents().own_file(bundle.contents().files[*file].key + ".sharedassets");
        for (const Object object : bundle.objects()) {
            if (object.file == file || object.file == shared) objects.push_back(object);
        }
    }
    return objects;
}

void extract_object(Build& build, std::size_t index, const std::shared_ptr<const Bundle>& bundle, Object object,
                    const TakeFile& take) {
    const Contents& contents = bundle->contents();
    const Asset* asset = contents.asset_of(object.target());
    const bool is_main = asset != nullptr && asset->objects[0] == object.target();
    const std::string name = bundle->name_of(object);
    std::string base = bundle->name() + '/';
    if (is_main) {
        base += asset->name;
    } else {
        if (contents.own_count > 1) base += name_part(contents.files[object.file].written) + '/';
        base += name_part(object.entry->type->class_name()) + '/' + name_part(name) + '@' +
                std::to_string(object.entry->path_id);
    }

    if (object.class_id() == class_ids::text_asset) {
        take(is_main ? base : base + ".txt", bundle->stream().read(bundle->payload_of(object).extent));
    } else if (object.entry->type->tree() != nullptr) {
        ObjectWriter{build, index, bundle, object, base, take}.write(name);
    } else {
        const ObjectData data = bundle->read(object);
        take(base + ".bin", data.bytes);
        const std::optional<GuessedStream> stream = guess_stream(data);
        if (stream) take(base + ".streamed.bin", build.locate(index, bundle, as_payload(stream->data)).read());
    }
}

}  // namespace larder::internal::unity
