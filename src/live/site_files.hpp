#pragma once

#include "live/parts.hpp"

// Fetching the site's files, checked. With a null ticket, each goes as urgently as a load.
namespace larder::internal::live {

/// Also retires the keys before its signer.
Routine<site::Head> fetch_head(Parts parts, std::shared_ptr<Ticket> ticket);

/// The start of a file, as much of it as `seal` covers.
Routine<Bytes> fetch_sealed(Parts parts, std::string path, site::Seal seal, std::shared_ptr<Ticket> ticket);

Routine<site::ReleaseCatalog> fetch_catalog(Parts parts, site::Release release, std::shared_ptr<Ticket> ticket);

/// Gives the release its `site_form`, so that every chunk of it can be fetched.
Routine<> make_fetchable(Parts parts, std::shared_ptr<Release> release, std::shared_ptr<Ticket> ticket);

/// Chunks of one release, to be fetched by Range and put in the store.
class ChunkOrder {
public:
    /// `claimant.accept` is set here.
    ChunkOrder(Parts parts, std::shared_ptr<Release> release, Lane lane, Claimant claimant);

    /// Adds the chunks that the store lacks, and gives their size. The asset's bundle must be one that can be fetched.
    std::uint64_t add(std::uint32_t asset);

    Order& order() noexcept { return order_; }

private:
    struct Wanted {
        std::uint32_t asset = 0;
        std::uint32_t number = 0;
        bool keep_together = false;
    };

    Claimant accepting(Claimant claimant);
    Result<void> accept(const Wanted& wanted, const Bytes& bytes);

    Store& store_;
    std::shared_ptr<Release> release_;
    std::shared_ptr<Ticket> ticket_;
    Lane lane_;
    std::vector<Wanted> wanted_;
    std::optional<std::uint32_t> last_bundle_;
    std::string last_path_;
    Order order_;
};

}  // namespace larder::internal::live
