#pragma once

#include "unity/build.hpp"

#include <nlohmann/json.hpp>

#include <cstdint>
#include <functional>

namespace larder::internal::unity {

/// A name that JSON can hold, with escapes if it is not UTF-8.
std::string as_utf8(std::string_view name);

/// Turns the objects of one bundle into JSON, within one allowance of memory for them all.
class JsonReader {
public:
    /// Makes a reference's object tell where it leads. A null reference has no target.
    using Annotate = std::function<void(std::optional<Target> target, nlohmann::json& reference)>;

    JsonReader(const Bundle& bundle, Annotate annotate) : bundle_(bundle), annotate_(std::move(annotate)) {}

    /// A reference gets the "address" that it leads to, after `prefix`, or else the "file" that it names.
    JsonReader(Build& build, std::size_t index, const Bundle& bundle, std::string_view prefix = {});

    nlohmann::json read(Object object, const ObjectData& data);

    /// An estimate of the memory that all the JSON so far takes.
    std::uint64_t cost() const { return cost_; }

private:
    class Visitor;

    const Bundle& bundle_;
    Annotate annotate_;
    std::uint64_t cost_ = 0;
};

}  // namespace larder::internal::unity
