#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::inspect {

struct DuplicateCopy {
    std::string name{};
    std::string bundle{};
    std::vector<std::string> pulled_in_by{};  ///< The addresses of the assets that bring this copy into its bundle.
    std::string address{};                    ///< Of a Unity object, whose name is not one.
};

/// The same content, held more than once.
struct DuplicateGroup {
    std::uint64_t size = 0;    ///< Of one copy, uncompressed.
    std::uint64_t wasted = 0;  ///< What keeping one copy would save, uncompressed.
    std::vector<DuplicateCopy> copies{};
    std::optional<std::uint64_t> download_saving{};  ///< An estimate of the same, compressed.
    std::string type{};                              ///< A Unity class.
    bool movable = true;
    std::string remedy{};   ///< A sentence. Always given for what cannot be moved.
    std::string subject{};  ///< Of Unity objects, what to look for in the project: a path, or a class and a name.
};

/// A shared bundle that would end some of the waste.
struct SharingProposal {
    std::string bundle{};
    std::vector<std::string> move{};       ///< The names of what goes into it.
    std::vector<std::string> shared_by{};  ///< The bundles that would then depend on it.
    std::uint64_t wasted = 0;
    std::optional<std::uint64_t> download_saving{};
};

struct Duplicates {
    std::vector<DuplicateGroup> groups{};      ///< The most wasteful first.
    std::vector<SharingProposal> proposals{};  ///< The same.
    std::string advice{};                      ///< A sentence about them all.

    /// The sums over the groups.
    std::uint64_t wasted() const;
    std::optional<std::uint64_t> download_saving() const;
};

}  // namespace larder::internal::inspect
