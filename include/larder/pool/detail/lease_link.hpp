#pragma once

namespace larder::detail {

/// A member of the ring that joins a pool to its leases, so that either may be destroyed first.
class LeaseLink {
public:
    LeaseLink() noexcept = default;
    LeaseLink(const LeaseLink&) = delete;
    LeaseLink& operator=(const LeaseLink&) = delete;
    ~LeaseLink() { leave(); }

    bool linked() const noexcept { return next_ != this; }

    void join(LeaseLink& member) noexcept {
        leave();
        previous_ = &member;
        next_ = member.next_;
        previous_->next_ = this;
        next_->previous_ = this;
    }

    void leave() noexcept {
        previous_->next_ = next_;
        next_->previous_ = previous_;
        previous_ = next_ = this;
    }

    void disband() noexcept {
        while (linked()) next_->leave();
    }

private:
    LeaseLink* previous_ = this;
    LeaseLink* next_ = this;
};

}  // namespace larder::detail
