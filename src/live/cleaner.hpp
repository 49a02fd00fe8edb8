#pragma once

#include "live/loads.hpp"
#include "live/parts.hpp"

namespace larder::internal::live {

/// Deletes what no release uses, rewrites segments that are half dead, and evicts on-demand content past the bound.
/// It does all that only while no other copy of the game is running. For steps.
class Cleaner {
public:
    Cleaner(Parts parts, const Loads& loads, std::shared_ptr<Pump> pump)
        : parts_(parts), loads_(loads), pump_(std::move(pump)) {}

    /// A pass begins whenever the releases or the state change, or the folder grows past its bound.
    void step(StepReport& report);

    /// Waits for a pass that begins after this call.
    Routine<> clean();

    /// While it lives, its group is kept as if it were pinned. The group must outlive it.
    class Hold {
    public:
        Hold(Cleaner& cleaner, const LiveGroup& group) : cleaner_(cleaner), group_(group) {
            cleaner_.held_.push_back(&group_);
            ++cleaner_.requests_;
        }
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;
        ~Hold() {
            std::erase(cleaner_.held_, &group_);
            ++cleaner_.requests_;
        }

    private:
        Cleaner& cleaner_;
        const LiveGroup& group_;
    };

    void add_held_groups(LiveGroup& pins) const;

private:
    class Pass;

    /// Changes whenever a pass that is under way may be wrong about what is wanted.
    std::uint64_t version() const { return parts_.shelf.changes() + parts_.folder.state_changes() + requests_; }
    Routine<bool> run_pass();

    Parts parts_;
    const Loads& loads_;
    std::shared_ptr<Pump> pump_;
    std::vector<const LiveGroup*> held_;
    Routine<bool> pass_;  ///< Gives true if it left something for later.
    std::uint64_t requests_ = 0;
    std::uint64_t begun_version_ = 0;
    std::uint64_t finished_version_ = 0;
    std::uint64_t bytes_after_pass_ = 0;
    Time again_at_ = never;
    Time patience_{};
};

}  // namespace larder::internal::live
