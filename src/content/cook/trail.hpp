#pragma once

#include "content/cook/entry.hpp"

#include <functional>
#include <optional>
#include <span>

namespace larder::internal::cook {

/// The way through one cache, from the key of a file and its recipe to its products.
///
/// An entry on the way names inputs, and their answers are hashed into the next key. So products are only ever found
/// under a key that covers all that their cooker read.
class Trail {
public:
    using Get = std::function<std::optional<EntryHead>(const Hash& key)>;
    using Put = std::function<Result<void>(const Hash& key, std::string_view head, std::span<const Bytes> products)>;

    /// `for_command` lets entries name files outside the content folder.
    Trail(const Hash& first_key, bool for_command)
        : first_key_(first_key), key_(first_key), for_command_(for_command) {}

    /// The entry with the products, if the trail leads to one.
    std::optional<EntryHead> follow(const Get& get, InputFiles& files);

    /// Goes on from where `follow` ended, to products that were made with the answers `read`. Gives the size of their
    /// entry's head.
    Result<std::uint64_t> extend(const Put& put, const Answers& read, const Yield& yield,
                                 std::span<const Bytes> products);

    const Hash& key() const noexcept { return key_; }
    /// All that `key` covers.
    const Answers& answers() const noexcept { return answers_; }

private:
    void step(const Answers& answers);

    Hash first_key_;
    Hash key_;
    bool for_command_;
    Answers answers_;
    unsigned steps_ = 0;
};

}  // namespace larder::internal::cook
