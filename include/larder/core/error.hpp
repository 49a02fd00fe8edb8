#pragma once

#include <larder/core/detail/requirements.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace larder {

/// Why something failed. The numbers and names are stable; new codes are only appended.
enum class ErrorCode : std::uint16_t {
    not_found = 1,     ///< No such asset, file, bundle or name.
    invalid_address,   ///< Empty, absolute, not UTF-8, or above the root.
    ambiguous,         ///< A name fits more than one thing.
    io,                ///< The operating system refused a read or write.
    corrupt,           ///< Truncated or damaged data.
    wrong_format,      ///< Not the kind of file that was expected.
    unsupported,       ///< A newer version, or an unknown codec or flag.
    encrypted,         ///< Data that needs a key.
    missing_bundle,    ///< A bundle that is named or depended on is absent.
    invalid_content,   ///< A mistake in a file that a person wrote.
    limit_exceeded,    ///< Past a documented limit.
    cycle,             ///< Needs form a cycle.
    no_loader,         ///< No loader gives that type for that address.
    loader_failed,     ///< A loader or other user code refused or threw.
    cancelled,         ///< The request was dropped, or its owner destroyed.
    timed_out,         ///< A wait ran out of time; the request goes on.
    reentrant_call,    ///< A call that is not allowed inside a callback, hook or loader.
    invalid_argument,  ///< A bad option or argument.
    already_exists,    ///< A name is taken.
    wrong_type,        ///< The object has another type.
    wrong_pool,        ///< The id belongs to another pool.
    stale_id,          ///< The id is null, or its object was already released.
    pool_full,         ///< The pool is at its maximum.
    would_block,       ///< The bytes have not arrived, and this thread cannot wait for them.
    network,           ///< A host cannot be reached, or does not send what was asked for.
    untrusted,         ///< A signature or a signed digest does not match.
    disk_full,         ///< There is no room to write.
};

/// The enumerator's name, such as "not_found".
constexpr std::string_view to_string(ErrorCode code) noexcept {
    constexpr std::string_view names[] = {"not_found",      "invalid_address",  "ambiguous",      "io",
                                          "corrupt",        "wrong_format",     "unsupported",    "encrypted",
                                          "missing_bundle", "invalid_content",  "limit_exceeded", "cycle",
                                          "no_loader",      "loader_failed",    "cancelled",      "timed_out",
                                          "reentrant_call", "invalid_argument", "already_exists", "wrong_type",
                                          "wrong_pool",     "stale_id",         "pool_full",      "would_block",
                                          "network",        "untrusted",        "disk_full"};
    const std::size_t index = static_cast<std::size_t>(code) - 1;
    return index < std::size(names) ? names[index] : "unknown";
}

namespace detail {

/// A reason that is costly to find, such as "did you mean", and so is found only when somebody reads it.
class LateReason {
public:
    LateReason() = default;
    LateReason(const LateReason&) = delete;
    LateReason& operator=(const LateReason&) = delete;
    virtual ~LateReason() = default;

    /// Any thread. The first call may block.
    virtual std::string text() = 0;
};

struct ErrorAccess;

}  // namespace detail

/// A failure as a value: a code, what it happened to, and the chain of dependants down to the cause.
/// Immutable, cheap to copy, and safe to share between threads.
class Error {
public:
    /// A code alone. Allocates nothing.
    explicit Error(ErrorCode code) noexcept : code_(code) {}

    /// `reason` says what is wrong, in lower case; `address` is the asset or file that it is wrong with.
    Error(ErrorCode code, std::string reason, std::string address = {})
        : code_(code), link_(std::make_shared<Link>(std::move(address), std::move(reason))) {}

    ErrorCode code() const noexcept { return code_; }

    /// The asset or file that failed: the head of `chain()`. May be empty.
    std::string_view address() const noexcept { return link_ ? link_->address : std::string_view{}; }

    /// What went wrong at the end of the chain, without any address.
    std::string reason() const {
        if (link_ && link_->root->late_reason) return link_->root->late_reason->text();
        if (link_ && !link_->root->reason.empty()) return link_->root->reason;
        std::string words{to_string(code_)};
        for (char& letter : words) letter = letter == '_' ? ' ' : letter;
        return words;
    }

    /// Every address from the one that failed down to the one that caused it.
    std::vector<std::string> chain() const {
        std::vector<std::string> addresses;
        for (const Link* link = link_.get(); link != nullptr; link = link->cause.get()) {
            if (!link->address.empty()) addresses.push_back(link->address);
        }
        return addresses;
    }

    /// One line for a person: "map.tmx -> tiles.png: reason". The middle of a very long chain is left out.
    std::string message() const {
        constexpr int longest_chain = 32;
        std::string text;
        int shown = 0;
        for (const Link* link = link_.get(); link != nullptr; link = link->cause.get()) {
            if (++shown > longest_chain && link != link->root) {
                text += " -> ...";
                link = link->root;
            }
            if (!link->address.empty()) text.append(text.empty() ? "" : " -> ").append(link->address);
        }
        return text.empty() ? reason() : text + ": " + reason();
    }

    /// This failure as seen from `outer`, which needed or contains what failed. Constant time.
    [[nodiscard]] Error within(std::string outer) const {
        if (!link_) return {code_, {}, std::move(outer)};
        if (outer == link_->address) return *this;
        Error wrapped{code_, {}, std::move(outer)};
        wrapped.link_->cause = link_;
        wrapped.link_->root = link_->root;
        return wrapped;
    }

private:
    friend detail::ErrorAccess;

    struct Link {
        Link(std::string where, std::string why) : address(std::move(where)), reason(std::move(why)) {}
        Link(const Link&) = delete;
        Link& operator=(const Link&) = delete;
        // A loop, because a chain can be deeper than the stack. Copying `cause` first stops the recursion.
        ~Link() {
            for (auto next = std::move(cause); next.use_count() == 1;) next = std::shared_ptr<Link>{next->cause};
        }

        std::string address;
        std::string reason;
        std::shared_ptr<detail::LateReason> late_reason;  ///< If set, it stands for `reason`.
        std::shared_ptr<Link> cause;
        const Link* root = this;
    };

    ErrorCode code_;
    std::shared_ptr<Link> link_;
};

}  // namespace larder
