#pragma once

#include "content/config_tables.hpp"

namespace larder::internal::cook {

/// One `[[cook]]` table. Its mistakes go to `reader`.
CookConfig read_cook_table(const toml::table& table, ConfigTables& reader);

}  // namespace larder::internal::cook
