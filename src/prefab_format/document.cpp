#include "prefab_format/document.hpp"

#include "core/json_text.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

namespace larder::internal::prefab_format {
namespace {

constexpr std::size_t max_document_depth = 512;

/// An iterator whose position can be seen from outside the parser, which does not tell its events where they are.
struct SharedCursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    reference operator*() const noexcept { return **at; }
    SharedCursor& operator++() noexcept {
        ++*at;
        return *this;
    }
    friend bool operator==(SharedCursor left, SharedCursor right) noexcept { return *left.at == *right.at; }

    const char** at;
};

/// Builds a document from the parser's events. Given a place, it stops there instead.
class DocumentBuilder {
public:
    DocumentBuilder(const Origin& origin, const JsonPath* wanted)
        : origin_(origin), wanted_(wanted), at_(origin.text.data()) {}

    Result<Json> build() {
        constexpr bool strict = true;
        constexpr bool ignore_comments = true;
        const char* end = origin_.text.data() + origin_.text.size();
        Json::sax_parse(SharedCursor{&at_}, SharedCursor{&end}, this, Json::input_format_t::json, strict,
                        ignore_comments);
        // The parser takes a zero byte for the end of the text.
        if (!failure_ && !found_ && at_ != end) fail("a zero byte follows the document");
        if (failure_) return *failure_;
        return std::move(root_);
    }

    bool found() const noexcept { return found_; }

    /// Of the last character read, which after a number is the one beyond it.
    std::size_t line() const {
        const char* start = origin_.text.data();
        std::size_t count = 1;
        for (const char* letter = start; letter + 1 < at_; ++letter) {
            count += *letter == '\n' || (*letter == '\r' && letter[1] != '\n') ? 1 : 0;
        }
        return count;
    }

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(const std::string& value) { return add(value); }
    bool binary(Json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::value_t::object); }
    bool start_array(std::size_t /*size*/) { return open(Json::value_t::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& name) {
        const auto [member, is_new] = open_.back()->get_ptr<Json::object_t*>()->try_emplace(name);
        if (!is_new) return fail("the key " + in_quotes(name) + " appears twice");
        last_ = &member->second;
        return wanted_ == nullptr || pass(name);
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
        // The parser's own words, without its error number and without its echo of the input.
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause = cause.substr(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1, 200);
        return fail("not valid JSON: " + std::string{cause});
    }

private:
    bool fail(const std::string& reason, ErrorCode code = ErrorCode::invalid_content) {
        failure_ = Error{code, "line " + std::to_string(line()) + ": " + reason, origin_.address};
        return false;
    }

    /// Notes one member of the innermost container. False if it is the wanted place.
    bool pass(const std::string& step) {
        if (matched_ + 1 == open_.size() && step == (*wanted_)[matched_]) ++matched_;
        found_ = matched_ == wanted_->size();
        return !found_;
    }

    bool add(Json value) {
        if (!open_.empty() && open_.back()->is_array()) {
            if (wanted_ != nullptr && !pass(std::to_string(open_.back()->size()))) return false;
            last_ = &open_.back()->get_ptr<Json::array_t*>()->emplace_back();
        }
        *last_ = std::move(value);
        return true;
    }

    bool open(Json::value_t kind) {
        if (open_.size() == max_document_depth) {
            return fail("JSON is nested more than 512 deep", ErrorCode::limit_exceeded);
        }
        if (!add(kind)) return false;
        open_.push_back(last_);
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    const Origin& origin_;
    const JsonPath* wanted_;
    const char* at_;
    std::size_t matched_ = 0;
    bool found_ = false;
    Json root_;
    Json* last_ = &root_;
    std::vector<Json*> open_;
    std::optional<Error> failure_;
};

std::string shortened(std::string_view text) {
    constexpr std::size_t longest = 80;
    return printable(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

std::string spell(const JsonPath& place) {
    constexpr std::size_t most_steps = 12;
    const std::size_t first = place.size() - std::min(place.size(), most_steps);
    std::string text = first > 0 ? ".../" : "";
    for (std::size_t step = first; step < place.size(); ++step) {
        text.append(step > first ? "/" : "").append(shortened(place[step]));
    }
    return text;
}

}  // namespace

Error Origin::mistake(const JsonPath& place, const std::string& reason, ErrorCode code) const {
    if (place.empty()) return {code, reason, address};
    std::string where = spell(place);
    if (DocumentBuilder finder{*this, &place}; finder.build() && finder.found()) {
        where.insert(0, "line " + std::to_string(finder.line()) + ", ");
    }
    return {code, where + ": " + reason, address};
}

Origin origin_of(std::string address, std::string_view bytes) {
    Origin origin{std::move(address), decode_text(bytes)};
    blank_trailing_commas(origin.text);
    return origin;
}

Result<Json> parse_document(const Origin& origin) {
    return DocumentBuilder{origin, nullptr}.build();
}

std::string describe(const Json& value) {
    if (value.is_string()) return in_quotes(value.get_ref<const std::string&>());
    if (value.is_object()) return "an object";
    if (value.is_array()) return "an array";
    return value.is_binary() ? "binary data" : value.dump();
}

std::string in_quotes(std::string_view text) {
    return '"' + shortened(text) + '"';
}

}  // namespace larder::internal::prefab_format
