#include "content/scanners/json.hpp"

#include "content/scanners/lines.hpp"
#include "core/address_parts.hpp"
#include "core/json_text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace larder::internal {
namespace {

constexpr std::size_t max_json_depth = 512;
constexpr std::size_t max_json_nodes = 4'000'000;

/// Receives the parser's events.
class JsonOutliner {
public:
    explicit JsonOutliner(std::string_view text) : text_(text) {}

    JsonOutline finish() && {
        while (!open_.empty()) close();
        return std::move(outline_);
    }

    bool null() { return scalar(); }
    bool boolean(bool /*value*/) { return scalar(); }
    bool number_integer(std::int64_t /*value*/) { return scalar(); }
    bool number_unsigned(std::uint64_t /*value*/) { return scalar(); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return scalar(); }
    bool binary(nlohmann::json::binary_t& /*value*/) { return scalar(); }
    bool start_object(std::size_t /*size*/) { return open(JsonNode::Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(JsonNode::Kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& name) {
        key_ = name;
        return true;
    }

    bool string(const std::string& value) {
        if (open_.empty()) return true;
        return keep({JsonNode::Kind::string, take_key(), value.substr(0, max_address_size + 1)});
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
        const std::string_view before = text_.substr(0, position == 0 ? 0 : position - 1);
        std::string_view cause = error.what();
        // The parser's own words, without its error number and without its echo of the input.
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause = cause.substr(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1, 200);
        outline_.failure = {ErrorCode::invalid_content, "line " + std::to_string(std::ranges::count(before, '\n') + 1) +
                                                            " is not valid JSON: " + std::string{cause}};
        return false;
    }

private:
    bool in_object() const { return !open_.empty() && open_.back().kind == JsonNode::Kind::object; }
    bool keeps_everything() const { return in_object() && open_.size() <= 2; }
    std::string take_key() { return in_object() ? std::move(key_) : std::string{}; }

    bool scalar() { return !keeps_everything() || keep({JsonNode::Kind::scalar, take_key()}); }

    bool keep(JsonNode node) {
        open_.back().children.push_back(std::move(node));
        if (++kept_ <= max_json_nodes) return true;
        outline_.failure = {ErrorCode::limit_exceeded, "JSON holds over 4,000,000 strings and containers of them"};
        return false;
    }

    bool open(JsonNode::Kind kind) {
        if (open_.size() == max_json_depth) {
            outline_.failure = {ErrorCode::limit_exceeded, "JSON is nested more than 512 deep"};
            return false;
        }
        open_.push_back({kind, take_key()});
        return true;
    }

    bool close() {
        JsonNode node = std::move(open_.back());
        open_.pop_back();
        if (open_.empty()) {
            outline_.root = std::move(node);
        } else if (!node.children.empty() || keeps_everything()) {
            return keep(std::move(node));
        }
        return true;
    }

    std::string_view text_;
    std::string key_;
    std::size_t kept_ = 0;
    std::vector<JsonNode> open_;
    JsonOutline outline_;
};

JsonOutline outline_strictly(std::string_view text) {
    JsonOutliner outliner{text};
    constexpr bool whole_text = true;
    constexpr bool ignore_comments = true;
    nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &outliner, nlohmann::json::input_format_t::json,
                              whole_text, ignore_comments);
    return std::move(outliner).finish();
}

/// Overwrites what many parsers take and JSON does not: a comma before a closing bracket, NaN and Infinity.
std::string without_json_liberties(std::string_view text) {
    std::string strict{text};
    blank_trailing_commas(strict);
    for (std::size_t at = 0; at < text.size(); at += json_token_length(text.substr(at))) {
        for (const std::string_view word : {"NaN", "Infinity"}) {
            if (text.substr(at).starts_with(word)) strict.replace(at, word.size(), word.size(), '1');
        }
    }
    return strict;
}

}  // namespace

const JsonNode& JsonNode::operator[](std::string_view name) const {
    static const JsonNode absent;
    const auto found = std::ranges::find(children.rbegin(), children.rend(), name, &JsonNode::key);
    return found == children.rend() ? absent : *found;
}

JsonOutline outline_json(std::string_view text) {
    JsonOutline outline = outline_strictly(text);
    if (!outline.failure || outline.failure->code == ErrorCode::limit_exceeded) return outline;
    const std::string strict = without_json_liberties(text);
    if (strict == text) return outline;
    outline = {};
    return outline_strictly(strict);
}

}  // namespace larder::internal
