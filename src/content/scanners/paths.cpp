#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <unordered_set>

// Collects the strings that could be paths. Which of them are is settled later, against the files that exist.
namespace larder::internal {
namespace {

using Framing = FoundString::Framing;

constexpr std::size_t max_path_strings = 1'000'000;
constexpr std::size_t max_path_string_size = 1024;
constexpr std::size_t max_extension_size = 16;

constexpr bool is_ascii_letter(char letter) {
    return ascii_lower(letter) >= 'a' && ascii_lower(letter) <= 'z';
}

constexpr bool is_ascii_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Whether it ends as "a.png" and "a.3ds" do, and as "1.5" and "1.5e-3" do not.
bool ends_like_a_file(std::string_view text) {
    std::size_t start = text.size();
    while (start > 0 && text.size() - start <= max_extension_size &&
           (is_ascii_letter(text[start - 1]) || is_ascii_digit(text[start - 1]) || text[start - 1] == '_' ||
            text[start - 1] == '-')) {
        --start;
    }
    if (start == 0 || text[start - 1] != '.' || start == text.size()) return false;
    return is_ascii_letter(text[start]) || text.find_first_not_of("0123456789eEf-", start) != std::string_view::npos;
}

bool is_only_numbers(std::string_view text) {
    return text.find_first_not_of("0123456789+-.,/e ") == std::string_view::npos;
}

/// False for a sentence, and for a pattern that the game fills in.
bool could_be_a_whole_path(std::string_view text) {
    return std::ranges::count(text, ' ') <= 2 && text.find_first_of("%{}$*?<>|=,;") == std::string_view::npos &&
           text.find(": ") == std::string_view::npos && !is_blank(text[0]);
}

/// Whether the string that follows is appended to something, as in Lua's `name .. "_hit.png"`.
bool ends_in_concatenation(std::string_view before) {
    before = trim_blanks(before.substr(before.size() - std::min<std::size_t>(before.size(), 16)));
    return before.ends_with("..") || before.ends_with('+') || before.ends_with("<<");
}

class PathStringFinder {
public:
    explicit PathStringFinder(Findings& findings) : findings_(findings) {}

    void scan_text(std::string_view text) {
        while (!text.empty() && !full_) scan_line(take_line(text), Framing::quoted);
    }

    void scan_binary(std::string_view bytes) {
        for (std::size_t start = 0; start < bytes.size() && !full_;) {
            std::size_t end = start;
            while (const std::size_t length = printable_length(bytes.substr(end))) end += length;
            if (end - start >= 3) scan_run(bytes, start, end);
            start = end + 1;
        }
        scan_wide_runs(bytes);
    }

private:
    static std::size_t printable_length(std::string_view bytes) {
        if (bytes.empty()) return 0;
        const auto byte = static_cast<unsigned char>(bytes[0]);
        return byte < ' ' || byte == 0x7F ? 0 : byte < 0x80 ? 1 : utf8_sequence_length(bytes);
    }

    void add(std::string_view text, Framing framing) {
        if (text.size() > max_path_string_size || is_only_numbers(text) || full_) return;
        if (!seen_.insert(static_cast<char>(framing) + std::string{text}).second) return;
        full_ = findings_.strings.size() == max_path_strings;
        if (full_)
            return findings_.fail("it holds over 1,000,000 strings that could be paths", ErrorCode::limit_exceeded);
        findings_.strings.push_back({std::string{text}, framing});
    }

    void scan_line(std::string_view line, Framing in_quotes) {
        // Most of a level or a model is lines of numbers.
        if (std::ranges::all_of(line, [](unsigned char letter) { return letter < 'A'; })) return;
        scan_between(line, '"', '"', in_quotes);
        scan_between(line, '\'', '\'', in_quotes);
        scan_between(line, '>', '<', Framing::delimited);
        scan_words(line);
    }

    /// Takes what lies between each quote and the next, inside a string or not. Pairing them would go wrong at every
    /// apostrophe, and at every script that is kept in a string.
    void scan_between(std::string_view line, char open, char close, Framing framing) {
        for (std::size_t start = line.find(open); start != std::string_view::npos;) {
            const std::size_t end = line.find(close, start + 1);
            if (end == std::string_view::npos) break;
            std::string_view text = line.substr(start + 1, end - start - 1);
            while (text.ends_with('\\')) text.remove_suffix(1);
            if (open != close) text = trim_blanks(text);
            const bool whole = framing == Framing::quoted && ends_like_a_file(text) && could_be_a_whole_path(text) &&
                               !ends_in_concatenation(line.substr(0, start));
            add(text, whole || framing == Framing::delimited ? framing : Framing::loose);
            start = line.find(open, end);
        }
    }

    /// Takes each word that ends like a file, with the words before it, since names hold blanks and brackets.
    void scan_words(std::string_view line) {
        constexpr std::string_view walls = "\"'`<>|\t";
        std::size_t phrase = 0;
        for (std::size_t start = 0; start < line.size();) {
            std::size_t end = start;
            while (end < line.size() && !separates_words(line[end])) ++end;
            std::string_view word = line.substr(start, end - start);
            while (word.ends_with('.') || word.ends_with('\\')) word.remove_suffix(1);
            if (ends_like_a_file(word)) {
                const std::size_t stop = start + word.size();
                if (stop - phrase > max_path_string_size / 4) phrase = start;
                add(trim_blanks(line.substr(phrase, stop - phrase)), Framing::loose);
                phrase = end;
            } else if (word.find('/') != std::string_view::npos) {
                add(word, Framing::loose);
            }
            if (end < line.size() && walls.find(line[end]) != std::string_view::npos) phrase = end + 1;
            start = end + 1;
        }
    }

    /// The length in the one, two or four bytes before `start`, in either byte order, if it is under 256.
    static std::size_t length_before(std::string_view bytes, std::size_t start) {
        for (std::size_t back = 1; back <= 4 && back <= start; ++back) {
            if (bytes[start - back] != 0) return static_cast<unsigned char>(bytes[start - back]);
        }
        return 0;
    }

    /// A string in a binary file ends at a zero or has its length before it. A length, and whatever follows the string,
    /// may happen to be printable too.
    void scan_run(std::string_view bytes, std::size_t start, std::size_t end) {
        const std::string_view run = bytes.substr(start, end - start);
        const bool after_zero = start == 0 || bytes[start - 1] == 0;
        if (!after_zero && run.find_first_of("./") == std::string_view::npos) return;
        if (ends_like_a_file(run) || (after_zero && (end == bytes.size() || bytes[end] == 0)))
            add(run, Framing::delimited);
        for (const std::size_t first : {start, start + 1}) {
            for (std::size_t at = first; at < end;) {
                const std::size_t length = length_before(bytes, at);
                if (length == 0 || length > end - at) break;
                add(bytes.substr(at, length), Framing::delimited);
                at += length + 1;
            }
        }
        scan_line(run, Framing::delimited);
    }

    /// ASCII text that is stored as UTF-16.
    void scan_wide_runs(std::string_view bytes) {
        std::string run;
        for (std::size_t at = 0; at < bytes.size() && !full_; ++at) {
            for (run.clear(); at + 1 < bytes.size() && bytes[at + 1] == 0 && printable_length(bytes.substr(at, 1)) == 1;
                 at += 2) {
                run += bytes[at];
            }
            if (run.size() < 3) continue;
            scan_line(run, Framing::delimited);
            // The first letter may be the string's length.
            if (static_cast<std::size_t>(run[0]) < run.size())
                add(run.substr(1, static_cast<std::size_t>(run[0])), Framing::delimited);
        }
    }

    Findings& findings_;
    std::unordered_set<std::string> seen_;
    bool full_ = false;
};

}  // namespace

void scan_paths(std::string_view file, Findings& findings) {
    findings.understood = true;
    if (is_binary(file)) return PathStringFinder{findings}.scan_binary(file);
    std::string converted;
    findings.legacy_text |= is_legacy_text(file);
    PathStringFinder{findings}.scan_text(as_utf8(file, converted));
}

}  // namespace larder::internal
