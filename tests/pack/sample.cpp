#include "pack/sample.hpp"

#include "pack/memory_pack.hpp"

#include <array>
#include <random>
#include <sstream>

namespace larder::test {

std::string noise(std::size_t size, unsigned seed) {
    std::mt19937_64 random{seed};
    std::vector<std::uint64_t> words(size / sizeof(std::uint64_t) + 1);
    for (std::uint64_t& word : words) word = random();
    return {reinterpret_cast<const char*>(words.data()), size};
}

std::string prose(std::size_t size, unsigned seed) {
    constexpr std::array phrases{"flour and salt on the top shelf, ", "a jar of plums behind the door, ",
                                 "onions hang from the beam, ", "the cheese is kept under a cloth.\n"};
    std::mt19937 random{seed};
    std::string text;
    while (text.size() < size) text += phrases[random() % phrases.size()];
    return text.substr(0, size);
}

Scanner refs_scanner() {
    const auto scan = [](std::string_view /*address*/, const Bytes& file) -> Result<std::vector<Reference>> {
        std::vector<Reference> references;
        std::istringstream lines{std::string{file.text()}};
        for (std::string kind, path; lines >> kind >> path;) {
            references.push_back({path, kind == "link" ? EdgeKind::link : EdgeKind::need});
        }
        return references;
    };
    return {"*.refs", scan};
}

std::string read_text(Source& source, std::string_view address, ByteRange range) {
    const Result<ReadData> data = source.read_now(address, range);
    return data ? std::string{data->bytes.text()} : "error: " + data.error().message();
}

Files files_in(const std::string& folder) {
    return MemoryPack{folder}.files;
}

Project::Project(const Files& files) {
    std::filesystem::create_directory(internal::to_native(content));
    for (const auto& [address, bytes] : files) write(address, bytes);
}

BuildOptions Project::complete(BuildOptions options) {
    if (options.scanners.empty()) options.scanners = {refs_scanner()};
    if (!options.on_warning) options.on_warning = [this](const Error& error) { warnings.push_back(error.message()); };
    return options;
}

Result<BuildReport> Project::build(BuildOptions options) {
    return build_pack(content, output, complete(std::move(options)));
}

::testing::AssertionResult pack_holds(const std::string& folder, Files files) {
    files.erase("larder.toml");
    const Result<VerifyReport> report = verify_pack(folder);
    if (!report) return succeeded(report);
    if (!report->damage.empty()) return ::testing::AssertionFailure() << report->damage.front().message();
    if (report->assets != files.size()) return ::testing::AssertionFailure() << report->assets << " assets";
    const std::shared_ptr<Source> pack = *open_pack(folder);
    for (const auto& [address, bytes] : files) {
        const std::string found = read_text(*pack, address);
        if (found != bytes) return ::testing::AssertionFailure() << address << " is " << found.substr(0, 200);
    }
    return ::testing::AssertionSuccess();
}

}  // namespace larder::test
