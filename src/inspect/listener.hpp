#pragma once

#include <larder/core/result.hpp>

#include <cstdint>
#include <memory>
#include <string>

namespace larder::internal::inspect {

/// How far one long step has come. The step lasts as long as this lives. Any thread may move it.
class Progress {
public:
    enum class Unit { bytes, items };

    Progress() = default;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    virtual ~Progress() = default;

    virtual void advance(std::uint64_t amount) = 0;
    virtual void set(std::uint64_t done, std::uint64_t total) = 0;
};

/// Hears of what an inspection comes across on its way. Called from any thread.
class Listener {
public:
    Listener() = default;
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    virtual ~Listener() = default;

    virtual void warn(const Error& warning) = 0;

    /// Damage that makes the result incomplete. The inspection goes on with the rest.
    virtual void fail(const Error& error) = 0;

    /// A `total` of zero is not known yet.
    std::unique_ptr<Progress> begin(std::string step, std::uint64_t total = 0,
                                    Progress::Unit unit = Progress::Unit::bytes) {
        return follow(std::move(step), total, unit);
    }

    /// Whether `outcome` succeeded. If not, fails with its error.
    template <class T>
    bool check(const Result<T>& outcome) {
        if (!outcome) fail(outcome.error());
        return static_cast<bool>(outcome);
    }

private:
    virtual std::unique_ptr<Progress> follow(std::string step, std::uint64_t total, Progress::Unit unit) = 0;
};

}  // namespace larder::internal::inspect
