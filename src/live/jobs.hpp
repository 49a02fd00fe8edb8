#pragma once

#include "live/cleaner.hpp"
#include "live/ticket.hpp"

// The work behind each kind of `Download`. Each gives the state that its ticket ends in.
namespace larder::internal::live {

using Job = Routine<DownloadState>;

/// Only one of these two may run at a time.
Job update_job(Parts parts, Cleaner& cleaner, std::shared_ptr<Ticket> ticket);
Job revert_job(Parts parts, Cleaner& cleaner, std::shared_ptr<Ticket> ticket);

Job pin_job(Parts parts, Cleaner& cleaner, LiveGroup group, std::shared_ptr<Ticket> ticket);
Job unpin_job(Parts parts, Cleaner& cleaner, LiveGroup group, std::shared_ptr<Ticket> ticket);

}  // namespace larder::internal::live
