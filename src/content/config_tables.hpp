#pragma once

#include "content/config.hpp"
#include "content/toml.hpp"

#include <optional>
#include <string>
#include <vector>

namespace larder::internal {

/// Reads the kinds of value that the tables of `larder.toml` share, and keeps the mistake that comes first in the file.
class ConfigTables {
public:
    /// `file` words the mistakes.
    explicit ConfigTables(const ContentConfig& file) : file_(file) {}

    const std::optional<Error>& mistake() const noexcept { return mistake_; }

    template <class Part>
    void refuse(const Part& part, std::string reason) {
        refuse_line(part.source().begin.line, std::move(reason));
    }

    /// Whether the table has no other keys.
    bool check_keys(const toml::table& table, const Words& known);

    /// These give nothing if the key is absent.
    std::vector<const toml::table*> tables(const toml::table& root, const std::string& key);
    std::string choice(const toml::table& table, const std::string& key, const Words& known);
    ConfigPatterns patterns(const toml::table& table, const std::string& key);

private:
    void refuse_line(std::uint32_t line, std::string reason);
    void add_pattern(const toml::node& node, const std::string& key, ConfigPatterns& into);

    const ContentConfig& file_;
    std::optional<Error> mistake_;
    std::uint32_t mistake_line_ = 0;
};

}  // namespace larder::internal
