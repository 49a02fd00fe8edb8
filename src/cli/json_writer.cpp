#include "cli/json_writer.hpp"

#include "core/text.hpp"

namespace larder::internal::cli {

void JsonWriter::value(std::string_view text) {
    token(json_string(text));
}

void JsonWriter::value(const Error& error) {
    object([&] {
        field("code", to_string(error.code()));
        field("address", error.address());
        field("message", error.message());
    });
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    out_ << ": ";
    after_ = After::key;
    return *this;
}

void JsonWriter::token(std::string_view text) {
    if (after_ == After::value) out_ << (breaks_lines() ? "," : ", ");
    if (after_ != After::key && breaks_lines()) out_ << '\n' << std::string(2 * depth_, ' ');
    out_ << text;
    after_ = After::value;
}

void JsonWriter::open(char bracket) {
    token({&bracket, 1});
    ++depth_;
    after_ = After::opening;
}

void JsonWriter::close(char bracket) {
    if (after_ == After::value && breaks_lines()) out_ << '\n' << std::string(2 * (depth_ - 1), ' ');
    out_ << bracket;
    if (--depth_ == 0) out_ << '\n';
    after_ = After::value;
}

}  // namespace larder::internal::cli
