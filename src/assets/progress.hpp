#pragma once

#include "assets/address_table.hpp"

#include <larder/assets/group.hpp>
#include <larder/core/source.hpp>

#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace larder::internal::assets {

struct Tally;

/// One asset's part in one group's progress.
struct Share {
    std::string address;
    std::uint64_t size = 0;
    std::uint32_t hash = 0;
    Share* next_in_bucket = nullptr;
    Tally* waiting_in = nullptr;  ///< Set while it is on the board.
};

/// Everything that a group will load, as a worker added it up.
struct Tally {
    std::deque<Share> shares;
    std::vector<Storage> opened;  ///< Kept so that the members do not open the same bundles again.
    std::uint64_t total = 0;
    std::size_t enrolled = 0;
    Progress* progress = nullptr;  ///< Null once the group has ended.
};

/// Credits each asset that ends to the groups that count on it.
class ProgressBoard {
public:
    /// The next of `tally`'s shares, which is done already if its asset is `resident`.
    void enrol_next(Tally& tally, bool resident);

    void credit(std::string_view address);

    /// Takes the tally of a group that has ended.
    void retire(std::unique_ptr<Tally> tally);

    /// Takes some retired shares off the board. False if there were none.
    bool sweep();

private:
    AddressTable<Share> waiting_;
    std::vector<std::unique_ptr<Tally>> retired_;
};

}  // namespace larder::internal::assets
