#include "content/cook/depfile.hpp"

#include "content/unicode.hpp"

namespace larder::internal::cook {
namespace {

class DepfileParser {
public:
    explicit DepfileParser(std::string_view text) : rest_(text) {}

    Result<std::vector<std::string>> run() {
        while (!rest_.empty()) {
            if (!take_line()) return Error{ErrorCode::invalid_content, "its depfile has a line with no \"target:\""};
        }
        return std::move(found_);
    }

private:
    bool take(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    /// The colon of "C:\a" or "C:/a" ends no target.
    bool at_drive_colon() const { return word_.size() == 1 && (rest_.starts_with(":\\") || rest_.starts_with(":/")); }

    void end_word() {
        if (word_.empty()) return;
        has_words_ = true;
        if (past_colon_) found_.push_back(word_);
        word_.clear();
    }

    bool take_line() {
        past_colon_ = has_words_ = false;
        while (!rest_.empty() && !take("\r\n") && !take("\n") && !take("\r")) {
            if (take("\\\r\n") || take("\\\n") || take(" ") || take("\t")) {
                end_word();
            } else if (rest_.starts_with("\\ ") || rest_.starts_with("\\#") || rest_.starts_with("\\:") ||
                       rest_.starts_with("$$")) {
                word_ += rest_[1];
                rest_.remove_prefix(2);
            } else if (word_.empty() && rest_[0] == '#') {
                rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
            } else if (!past_colon_ && !at_drive_colon() && take(":")) {
                end_word();
                past_colon_ = true;
            } else {
                word_ += rest_[0];
                rest_.remove_prefix(1);
            }
        }
        end_word();
        return past_colon_ || !has_words_;
    }

    std::string_view rest_;
    std::string word_;
    bool past_colon_ = false;
    bool has_words_ = false;
    std::vector<std::string> found_;
};

}  // namespace

Result<std::vector<std::string>> parse_depfile(std::string_view file) {
    std::string storage;
    return DepfileParser{as_utf8(file, storage)}.run();
}

}  // namespace larder::internal::cook
