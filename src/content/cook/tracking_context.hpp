#pragma once

#include <larder/content/cooker.hpp>

#include "content/cook/inputs.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::cook {

/// Whether the work is no longer wanted. Asked from any thread; may be empty.
using Cancelled = std::function<bool()>;

/// The argument of `FileContext::list`, as the folder that it starts in and a pattern from there.
struct PlacedPattern {
    std::string base;
    std::string pattern;
};

Result<PlacedPattern> place_pattern(std::string_view address, std::string_view pattern);

/// One file on its way through a cooker, a command or a scanner.
struct Work {
    std::string_view address;
    Bytes source;
    std::string_view platform;
    Cancelled cancelled;

    Answers read{};
    std::vector<std::string> warnings{};

    bool is_cancelled() const { return cancelled && cancelled(); }
};

/// The context that cookers and scanners get. It notes each question and its answer in the work.
class TrackingContext final : public CookContext {
public:
    TrackingContext(Work& work, InputFiles& files, const std::vector<CookSetting>& settings)
        : work_(work), files_(files), settings_(settings) {}

    std::string_view address() const override { return work_.address; }
    const Bytes& bytes() const override { return work_.source; }
    Result<Bytes> read(std::string_view path) override;
    bool exists(std::string_view path) override;
    Result<std::vector<std::string>> list(std::string_view pattern) override;

    const std::vector<CookSetting>& settings() const override { return settings_; }
    std::string_view platform() const override { return work_.platform; }
    void warn(std::string reason) override { work_.warnings.push_back(std::move(reason)); }
    bool cancelled() const override { return work_.is_cancelled(); }

    /// Why the result must not be kept, even if it seems sound: a file could not be read, or changed between two reads.
    const std::optional<Error>& spoilt() const noexcept { return spoilt_; }

private:
    void note(const Input& input, const Answer& answer);

    Work& work_;
    InputFiles& files_;
    const std::vector<CookSetting>& settings_;
    std::optional<Error> spoilt_;
};

}  // namespace larder::internal::cook
