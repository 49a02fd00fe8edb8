#pragma once

#include <larder/zip.hpp>

#include <string>
#include <string_view>

// From the name of an entry to its address.
namespace larder::internal::zip {

class NameDecoder {
public:
    /// `options` must outlive it. Fails for an unknown code page.
    static Result<NameDecoder> make(const ZipOptions& options);

    /// `name` as UTF-8 in NFC. The zip's own flag for UTF-8 is no guide: macOS and many Unix tools leave it unset.
    std::string decode(std::string_view name) const;

private:
    NameDecoder(const ZipOptions& options, std::u16string_view upper_half)
        : options_(&options), upper_half_(upper_half) {}

    std::string from_code_page(std::string_view name) const;

    const ZipOptions* options_;
    std::u16string_view upper_half_;
};

/// The address for a decoded name; empty for a folder, a hidden file and the Finder's litter. The error says why a name
/// can be no address, and names nothing.
Result<std::string> address_for(std::string_view name);

}  // namespace larder::internal::zip
