#pragma once

#include "assets/graph/record.hpp"

namespace larder::detail {

struct Access {
    using Record = internal::assets::Record;

    static Record* record(const AnyHandle& handle) noexcept { return static_cast<Record*>(handle.slot_); }

    static internal::assets::Core& core(const Assets& assets) noexcept { return *assets.core_; }

    /// A new handle, with its count.
    static AnyHandle handle(Slot& slot) noexcept {
        slot.counts.fetch_add(Slot::one_handle, std::memory_order_relaxed);
        AnyHandle handle;
        handle.slot_ = &slot;
        return handle;
    }

    static void set_site(AnyHandle& handle, RequestSite& site) noexcept {
        site.handles.fetch_add(1, std::memory_order_relaxed);
        handle.site_ = &site;
    }

    template <class Context>
    static Context context(internal::assets::Job& job) noexcept {
        return Context{job};
    }

    static internal::assets::Job& job(const FinishContext& context) noexcept { return context.job_; }

    static Stream stream(std::shared_ptr<Source> source, AssetInfo info) noexcept {
        Stream stream;
        stream.source_ = std::move(source);
        stream.storage_ = std::move(info.storage);
        stream.address_ = std::move(info.address);
        stream.size_ = info.size;
        stream.version_ = info.version;
        return stream;
    }
};

}  // namespace larder::detail
