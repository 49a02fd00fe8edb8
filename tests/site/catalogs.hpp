#pragma once

#include "pack/location.hpp"
#include "pack/sample.hpp"
#include "site/release_catalog.hpp"

namespace larder::test {

inline internal::site::ReleaseCatalog catalog_at(const std::string& pack) {
    return *internal::site::ReleaseCatalog::of(*internal::pack::read_catalog_at(pack));
}

inline internal::site::ReleaseCatalog catalog_of(const Files& files) {
    Project project{files};
    EXPECT_TRUE(succeeded(project.build()));
    return catalog_at(project.output);
}

/// Each chunk's digest is that of its number.
inline internal::site::ReleaseCatalog with_numbered_digests(const internal::site::ReleaseCatalog& catalog) {
    return catalog.with_digests(
        [](std::uint32_t number) { return internal::site::digest_of(internal::pack::bytes_of(number)); });
}

}  // namespace larder::test
