// The program that the tests' `run` tables start. Its first argument says how it behaves.
#include "core/platform/files.hpp"

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <thread>

namespace {

using namespace larder::internal;

void write_text(const std::string& path, std::string_view text) {
    if (!write_file(path, std::as_bytes(std::span{text}))) std::exit(9);
}

std::string text_of(const std::string& path) {
    const larder::Result<larder::Bytes> bytes = read_file(path);
    if (!bytes) {
        std::cerr << "cannot read " << path << '\n';
        std::exit(2);
    }
    return std::string{bytes->text()};
}

/// Puts the text of each "+PATH" in its place. The result ends with what was appended to this program after "~v".
void expand(const std::vector<std::string>& words) {
    std::string result;
    std::string depfile = "out:";
    std::istringstream source{text_of(words[2])};
    for (std::string word; source >> word;) {
        result += word[0] == '+' ? text_of(word.substr(1)) : word;
        if (word[0] == '+') depfile += " \\\n " + to_utf8(std::filesystem::current_path() / to_native(word.substr(1)));
    }
    const std::string self = text_of(words[0]);
    if (self.substr(self.size() - 3, 2) == "~v") result += self.back();
    write_text(words[3], result);
    if (words.size() > 4) write_text(words[4], depfile);
}

/// Holds a lock for as long as it lives, so that a test can tell when it has gone.
void linger(const std::string& lock_path) {
    const larder::Result<File> lock = File::lock(lock_path);
    write_text(lock_path + ".held", "");
    std::this_thread::sleep_for(std::chrono::minutes{2});
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words{argv, argv + argc};
    const std::string& mode = words.at(1);
    if (mode == "expand") expand(words);
    if (mode == "empty") write_text(words[2], "");
    if (mode == "crash") std::abort();
    if (mode == "linger") linger(words[2]);
    if (mode == "spawn") {
        std::cout << "waiting" << std::endl;  // NOLINT(performance-avoid-endl): it is killed before it would flush.
        const std::string self = to_native(words[0]).make_preferred().string();
        return std::system((self + " linger " + words[2]).c_str());
    }
    if (mode == "arguments") {
        std::string all = to_utf8(to_native(words[2]).filename());
        for (std::size_t index = 3; index < words.size(); ++index) all += "|" + words[index];
        write_text(words[2], all);
    }
    if (mode == "overwrite") {
        write_text(words[2], "spoilt");
        write_text(words[3], "product");
    }
    if (mode == "fail") {
        write_text(words[2], "half");
        std::cerr << "a.txt:3: first mistake\r\n" << std::string(300'000, '.') << "\n\x1b[31mverdict\n";
        return 3;
    }
    return 0;
}
