#include "cli/duplicates.hpp"

#include "cli/json_writer.hpp"

namespace larder::internal::cli {
namespace {

void write_group(JsonWriter& json, const DuplicateGroup& group) {
    json.field("size", group.size);
    json.field("wasted", group.wasted);
    if (group.download_saving) json.field("download_saving", group.download_saving);
    if (!group.type.empty()) json.field("class", group.type);
    json.field("movable", group.movable);
    if (!group.remedy.empty()) json.field("remedy", group.remedy);
    json.records("copies", group.copies, [&](const DuplicateCopy& copy) {
        json.field("name", copy.name);
        json.field("bundle", copy.bundle);
        if (!copy.address.empty()) json.field("address", copy.address);
        if (!copy.pulled_in_by.empty()) json.field("pulled_in_by", copy.pulled_in_by);
    });
}

}  // namespace

std::uint64_t Duplicates::wasted() const {
    std::uint64_t total = 0;
    for (const DuplicateGroup& group : groups) total += group.wasted;
    return total;
}

std::optional<std::uint64_t> Duplicates::download_saving() const {
    std::optional<std::uint64_t> total;
    for (const DuplicateGroup& group : groups) {
        if (group.download_saving) total = total.value_or(0) + *group.download_saving;
    }
    return total;
}

void write_duplicates(JsonWriter& json, const Duplicates& duplicates) {
    json.records("groups", duplicates.groups, [&](const DuplicateGroup& group) { write_group(json, group); });
    json.records("proposals", duplicates.proposals, [&](const SharingProposal& proposal) {
        json.field("bundle", proposal.bundle);
        json.field("move", proposal.move);
        json.field("shared_by", proposal.shared_by);
        json.field("wasted", proposal.wasted);
        json.field("download_saving", proposal.download_saving);
    });
    json.field("wasted", duplicates.wasted());
    json.field("download_saving", duplicates.download_saving());
    if (!duplicates.advice.empty()) json.field("advice", duplicates.advice);
}

}  // namespace larder::internal::cli
