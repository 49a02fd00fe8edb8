#include "cli/json_records.hpp"

namespace larder::internal::cli {
namespace {

void write_group(JsonWriter& json, const DuplicateGroup& group) {
    json.field("size", group.size);
    json.field("wasted", group.wasted);
    if (group.download_saving) json.field("download_saving", group.download_saving);
    if (!group.type.empty()) json.field("class", group.type);
    if (!group.subject.empty()) json.field("subject", group.subject);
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

void write_bundles(JsonWriter& json, std::span<const BundleInfo> bundles) {
    json.records("bundles", bundles, [&](const BundleInfo& bundle) {
        json.field("name", bundle.name);
        json.field("file", bundle.file.empty() ? std::nullopt : std::optional{bundle.file});
        json.field("size", bundle.size);
        json.field("version", bundle.version);
        json.field("dependencies", bundle.dependencies);
        if (bundle.on_demand) json.field("on_demand", true);
    });
}

void write_problem(JsonWriter& json, const Problem& problem) {
    json.field("from", problem.from);
    json.field("reference", problem.reference);
    json.field("resolved", problem.resolved);
    json.field("allowed", problem.allowed);
}

void write_cooking(JsonWriter& json, const AssetInfo& asset) {
    json.field("cooker", asset.cooker);
    json.field("format", asset.format);
    json.field("source_size", asset.source_size);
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
