#pragma once

#include "assets/support/garbage.hpp"
#include "assets/workers/survey.hpp"

#include <memory>
#include <vector>

namespace larder::internal::assets {

/// Credits each asset that ends to the groups that count on it.
class ProgressBoard {
public:
    explicit ProgressBoard(Garbage& garbage) noexcept : garbage_(garbage) {}

    /// The next of `tally`'s shares, which is done already if its asset is `resident`.
    void enrol_next(Tally& tally, bool resident);

    void credit(std::string_view address);

    /// Takes the tally of a group that has ended.
    void retire(std::unique_ptr<Tally> tally);

    /// Takes some retired shares off the board. False if there were none.
    bool sweep();

private:
    Garbage& garbage_;
    HashTable<Share> waiting_;
    std::vector<std::unique_ptr<Tally>> retired_;
};

}  // namespace larder::internal::assets
