#include "cli/command.hpp"
#include "cli/json_records.hpp"
#include "core/text.hpp"

namespace larder::internal::cli {
namespace {

std::string describe_waste(std::uint64_t wasted, std::optional<std::uint64_t> download_saving) {
    if (!download_saving) return format_size(wasted);
    return fmt::format("{} uncompressed, about {} of download", format_size(wasted), format_size(*download_saving));
}

void print_group(const Console& console, const DuplicateGroup& group) {
    const std::string cost = group.wasted == 0 ? "stored once, as they are in one bundle"
                                               : "wasting " + describe_waste(group.wasted, group.download_saving);
    const std::string what = fmt::format("{} copies of {}{}{}", group.copies.size(), format_size(group.size),
                                         group.type.empty() ? "" : " ", group.type);
    console.print("{}, {}{}", console.styled(Style::bold, what), cost, group.movable ? "" : "; cannot be moved");
    for (const DuplicateCopy& copy : group.copies) {
        const std::string place = fmt::format("[{}]", copy.address.empty() ? copy.bundle : copy.address);
        console.print("  {}  {}", copy.name.empty() ? "(no name)" : printable(copy.name),
                      console.styled(Style::dim, place));
        if (!copy.pulled_in_by.empty()) console.print("    pulled in by {}", listed(copy.pulled_in_by, 3));
    }
    if (!group.remedy.empty()) console.print("  {}", console.styled(Style::yellow, group.remedy));
    console.print("");
}

void print_proposal(const Console& console, const SharingProposal& proposal) {
    console.print(
        "Move these into a bundle {}, shared by {}, to save {}:", console.styled(Style::bold, proposal.bundle),
        listed(proposal.shared_by), describe_waste(proposal.wasted, proposal.download_saving));
    for (const std::string& name : proposal.move) console.print("  {}", printable(name));
    console.print("");
}

void print_duplicates(const Console& console, const Duplicates& duplicates) {
    if (duplicates.groups.empty()) return console.print("Nothing is held more than once.");
    for (const DuplicateGroup& group : duplicates.groups) print_group(console, group);
    for (const SharingProposal& proposal : duplicates.proposals) print_proposal(console, proposal);
    console.print("{} of duplicates, wasting {}.", counted(duplicates.groups.size(), "group"),
                  describe_waste(duplicates.wasted(), duplicates.download_saving()));
    if (!duplicates.advice.empty()) console.print("{}", printable(duplicates.advice));
}

}  // namespace

Result<void> run_dups(const Arguments& arguments, Console& console, JsonWriter& json) {
    const auto input = open_operand(arguments.path, arguments, console);
    if (!input) return input.error();
    // A Unity build is compared object by object, and listing it first would decompress much of it twice.
    const bool by_asset = (*input)->kind() != InputKind::unity;
    const Duplicates duplicates =
        (*input)->duplicates(by_asset ? list_assets(*(*input)->source()) : std::vector<AssetInfo>{});
    if (arguments.json) {
        write_duplicates(json, duplicates);
    } else {
        print_duplicates(console, duplicates);
    }
    return {};
}

}  // namespace larder::internal::cli
