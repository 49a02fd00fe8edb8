#include "zip/index.hpp"

#include <larder/core/address.hpp>

#include "core/address_parts.hpp"
#include "core/text.hpp"
#include "zip/names.hpp"
#include "zip/screening.hpp"

#include <algorithm>

namespace larder::internal::zip {
namespace {

constexpr int longest_chain_of_links = 8;

bool is_config(std::string_view address) {
    return address.size() == config_address.size() && ascii_lower(address) == config_address;
}

/// Makes an index, in the order of its steps.
class Indexer {
public:
    Indexer(const ZipFile& file, const NameDecoder& names, const std::function<void(const Error&)>& warn)
        : file_(file), names_(names), warn_(warn) {}

    Result<Index> run(const Directory& directory, const ZipOptions& options) {
        name_members(directory);
        if (auto entered = enter_folder(options.root); !entered) return entered.error();
        keep_last_of_each_address();
        drop_files_named_as_folders();
        follow_links();
        std::vector<Claim> claims;
        claims.reserve(members_.size());
        for (Member& member : members_)
            claims.push_back({&member.entry, member.is_link ? 0 : member.entry.stored_size});
        screen_growth(std::move(claims), options.max_ratio);
        set_config_apart();
        return std::move(index_);
    }

private:
    void leave_out(std::string_view name, ErrorCode code, const std::string& why) const {
        warn_({code, "left out: " + why, std::string{name.substr(0, max_address_size)}});
    }

    void name_members(const Directory& directory) {
        members_.reserve(directory.records.size());
        for (const Record& record : directory.records) {
            if (record.kind == Record::Kind::folder) continue;
            const std::string name = names_.decode(record.name);
            Result<std::string> address = address_for(name);
            if (!address) {
                leave_out(name, address.error().code(), address.error().reason());
            } else if (!address->empty()) {
                members_.push_back({*std::move(address), record.entry, record.kind == Record::Kind::link});
            }
        }
    }

    /// With its `/`, if a whole content folder was zipped and not its files. Otherwise empty.
    std::string wrapping_folder() const {
        if (members_.empty()) return {};
        const std::string top = members_[0].address.substr(0, members_[0].address.find('/') + 1);
        bool marked = false;
        for (const Member& member : members_) {
            if (top.empty() || !member.address.starts_with(top)) return {};
            const std::string_view inner = std::string_view{member.address}.substr(top.size());
            marked = marked || is_config(inner) || inner == removals_file_name;
        }
        return marked ? top : std::string{};
    }

    Result<void> enter_folder(const std::string& folder) {
        const Error absent{ErrorCode::not_found, "the zip has no file in the folder \"" + folder + "\""};
        const Result<std::string> inside = address_for(names_.decode(folder) + "/x");
        if (!inside || inside->empty()) return absent;
        const std::string prefix = folder.empty() ? wrapping_folder() : inside->substr(0, inside->size() - 1);
        if (prefix.empty()) return {};
        std::erase_if(members_, [&](const Member& member) { return !member.address.starts_with(prefix); });
        if (members_.empty()) return absent;
        remove_members([&](std::size_t place) {
            const std::string& address = members_[place].address.erase(0, prefix.size());
            if (is_normal_address(address)) return false;
            leave_out(address, ErrorCode::invalid_address, "its address would start with a drive letter");
            return true;
        });
        return {};
    }

    /// As unpacking the zip would. A tool that updates a zip by appending leaves the old entry in it.
    void keep_last_of_each_address() {
        std::ranges::stable_sort(members_, {}, &Member::address);
        remove_members([&](std::size_t place) {
            if (place + 1 == members_.size() || members_[place + 1].address != members_[place].address) return false;
            leave_out(members_[place].address, ErrorCode::already_exists, "a later entry has the same address");
            return true;
        });
    }

    bool is_folder(const std::string& address) const {
        const std::string prefix = address + '/';
        const auto first = std::ranges::lower_bound(members_, prefix, {}, &Member::address);
        return first != members_.end() && first->address.starts_with(prefix);
    }

    void drop_files_named_as_folders() {
        remove_members([&](std::size_t place) {
            const Member& member = members_[place];
            if (place + 1 == members_.size() || !members_[place + 1].address.starts_with(member.address)) return false;
            if (!is_folder(member.address)) return false;
            // An empty one is how some tools write a folder.
            if (member.entry.size > 0) leave_out(member.address, ErrorCode::already_exists, "a folder has its name");
            return true;
        });
    }

    const Member* target_of(const Member& link) const {
        if (link.entry.fault != Fault::none || link.entry.size > max_address_size) return nullptr;
        const Result<Bytes> text = read_whole(file_, link.entry);
        if (!text || text->text().starts_with('/')) return nullptr;
        const Result<std::string> address = resolve_reference(link.address, names_.decode(text->text()));
        return address ? index_.find(*address) : nullptr;
    }

    void follow_links() {
        std::vector<const Member*> targets;
        targets.reserve(members_.size());
        for (const Member& member : members_) targets.push_back(member.is_link ? target_of(member) : nullptr);
        remove_members([&](std::size_t place) {
            Member& member = members_[place];
            if (!member.is_link) return false;
            const Member* target = &member;
            for (int hops = 0; target != nullptr && target->is_link; ++hops) {
                target = hops < longest_chain_of_links ? targets[target - members_.data()] : nullptr;
            }
            if (target != nullptr) {
                member.entry = target->entry;
                return false;
            }
            leave_out(member.address, ErrorCode::invalid_content, "a symbolic link that leads to no file in the zip");
            return true;
        });
    }

    void set_config_apart() {
        remove_members([&](std::size_t place) {
            if (!is_config(members_[place].address)) return false;
            index_.config = members_[place];
            return true;
        });
    }

    /// Asks `unwanted` of each place before any member moves.
    template <class Unwanted>
    void remove_members(Unwanted unwanted) {
        std::vector<std::size_t> places;
        for (std::size_t place = 0; place < members_.size(); ++place) {
            if (unwanted(place)) places.push_back(place);
        }
        for (const std::size_t place : places) members_[place].address.clear();
        std::erase_if(members_, [](const Member& member) { return member.address.empty(); });
    }

    const ZipFile& file_;
    const NameDecoder& names_;
    const std::function<void(const Error&)>& warn_;
    Index index_;
    std::vector<Member>& members_ = index_.members;
};

}  // namespace

const Member* Index::find(std::string_view address) const {
    const auto found = std::ranges::lower_bound(members, address, std::less<>{}, &Member::address);
    return found != members.end() && found->address == address ? &*found : nullptr;
}

Result<Index> make_index(const ZipFile& file, const ZipOptions& options,
                         const std::function<void(const Error&)>& warn) {
    const Result<NameDecoder> names = NameDecoder::make(options);
    if (!names) return names.error();
    Result<Directory> directory = read_directory(file);
    if (!directory) return directory.error();
    screen_records(file, *directory);
    return Indexer{file, *names, warn}.run(*directory, options);
}

}  // namespace larder::internal::zip
