#pragma once

#include <larder/unity/source.hpp>

#include "samples.hpp"
#include "support/files.hpp"
#include "support/results.hpp"
#include "unity/source.hpp"

#include <algorithm>
#include <random>
#include <string>
#include <vector>

namespace larder::test::unity {

using Names = std::vector<std::string>;

/// A build folder to fill, and then to open.
class UnityFolder : public ::testing::Test {
protected:
    void write(const BundleSpec& bundle, const std::string& file = {}) {
        folder.write(file.empty() ? bundle.name : file, bundle.bytes());
    }

    void write_sample() {
        static const auto files = sample_build();
        for (const auto& [name, bytes] : files) folder.write(name, bytes);
    }

    void remove(const std::string& file) { std::filesystem::remove(internal::to_native(folder / file)); }

    /// Aborts, with the reason, if the folder cannot be opened.
    UnitySource& open(const UnityOptions& options = {}) { return *(source = *open_unity(folder.path(), options)); }

    internal::unity::Build& build() { return static_cast<internal::unity::BuildSource&>(*source).build(); }

    /// The bytes at an address, or the error's message.
    std::string read(std::string_view address, ByteRange range = {}) {
        const Result<ReadData> data = source->read_now(address, range);
        return data ? std::string{data->bytes.text()} : data.error().message();
    }

    Names open_bundles() {
        Names names;
        for (const BundleInfo& bundle : source->bundles()) {
            if (bundle.open) names.push_back(bundle.name);
        }
        return names;
    }

    TempFolder folder;
    std::shared_ptr<UnitySource> source;
};

inline Names messages_of(const std::vector<Error>& errors) {
    Names messages(errors.size());
    std::ranges::transform(errors, messages.begin(), &Error::message);
    return messages;
}

/// Bytes that shrink to about half.
inline std::string noise(std::size_t size, unsigned seed) {
    std::mt19937 random{seed};
    std::string bytes;
    while (bytes.size() < size) bytes.append(1 + random() % 12, static_cast<char>(random()));
    return bytes.substr(0, size);
}

}  // namespace larder::test::unity
