#pragma once

#include <larder/assets/group.hpp>

#include "assets/mounts/setup.hpp"
#include "assets/support/hash_table.hpp"
#include "assets/workers/need_list.hpp"

#include <deque>
#include <unordered_set>

namespace larder::internal::assets {

struct Tally;

/// One asset's part in one group's progress.
struct Share {
    std::string address;
    std::uint64_t size = 0;
    std::uint32_t hash = 0;
    Tally* waiting_in = nullptr;  ///< Set while it is on the progress board.
};

/// Everything that a group will load.
struct Tally {
    std::deque<Share> shares;
    std::deque<Storage> opened;  ///< Kept so that the members do not open the same bundles again.
    std::uint64_t total = 0;
    std::size_t enrolled = 0;
    Progress* progress = nullptr;  ///< Null once the group has ended.
};

/// Lists a group's members, and adds up their sizes and those of all that their edges need, each once. What cannot
/// be found counts for nothing here, and fails when it is loaded. It tells the sources what is coming. It runs on a
/// worker, and may block.
class Survey {
public:
    /// Lists the mounts, if the group has a glob, a bundle or a label. The arguments must outlive the survey.
    static Result<std::unique_ptr<Survey>> begin(const Setup& setup, const GroupOptions& options, TypeId type);

    Survey(const Setup& setup, const GroupOptions& options, TypeId type, std::vector<std::string> matches);

    /// Looks at a slice of the assets. True once it is complete.
    bool advance();

    std::vector<Wanted> take_members() noexcept { return std::move(members_); }
    std::unique_ptr<Tally> take_tally() noexcept { return std::move(tally_); }

private:
    struct Coming {
        std::shared_ptr<Source> source;
        std::vector<std::string> addresses;
    };

    bool add_next_member();
    void visit(const std::string& address, TypeId type);
    void read_ahead();

    const Setup& setup_;
    const GroupOptions& options_;
    TypeId type_;
    std::vector<std::string> matches_;
    std::vector<bool> also_named_;  ///< For each match, whether the group's list of addresses has it too.
    std::size_t next_ = 0;          ///< In that list, and then in the matches.
    std::vector<Wanted> members_;
    std::unique_ptr<Tally> tally_ = std::make_unique<Tally>();
    HashTable<Share> counted_;
    std::unordered_set<const void*> opened_;
    std::deque<std::string> to_visit_;
    std::vector<Coming> coming_;  ///< Found in this slice.
};

}  // namespace larder::internal::assets
