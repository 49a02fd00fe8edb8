#include "content/cook/recipes.hpp"

#include "core/address_parts.hpp"
#include "core/records.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace larder::internal::cook {
namespace {

/// Raise this whenever the same inputs could give other products through no change to a cooker.
constexpr std::uint32_t stage_version = 1;

/// Gives `setting` the value that was written, or says why it cannot have it.
std::string assign_setting(CookSetting& setting, CookSetting::Value value) {
    constexpr std::array kinds{"true or false, without quotes", "a whole number", "a number", "a string",
                               "a list of strings"};
    if (const auto* whole = std::get_if<std::int64_t>(&value); whole && std::holds_alternative<double>(setting.value)) {
        value = static_cast<double>(*whole);
    }
    if (const auto* text = std::get_if<std::string>(&value);
        text && std::holds_alternative<std::vector<std::string>>(setting.value)) {
        value = std::vector{*text};
    }
    if (value.index() != setting.value.index()) return setting.name + " must be " + kinds[setting.value.index()];
    if (const auto* text = std::get_if<std::string>(&value); text && !setting.choices.empty()) {
        const auto is_written = [&](const std::string& choice) { return ascii_lower(choice) == ascii_lower(*text); };
        const auto choice = std::ranges::find_if(setting.choices, is_written);
        if (choice == setting.choices.end()) {
            return setting.name + " cannot be \"" + *text + "\"; " +
                   advice_for(*text, {setting.choices.begin(), setting.choices.end()});
        }
        value = *choice;
    }
    setting.value = std::move(value);
    return {};
}

Result<Cooker> with_settings(Cooker cooker, const Table& table, const ContentConfig& config) {
    for (const WrittenSetting& written : table.settings) {
        const auto setting = std::ranges::find(cooker.settings, written.name, &CookSetting::name);
        if (setting == cooker.settings.end()) {
            std::vector<std::string_view> known;
            known.reserve(cooker.settings.size());
            for (const CookSetting& other : cooker.settings) known.push_back(other.name);
            return config.at_line(written.line,
                                  "the cooker \"" + cooker.name + "\" has no setting \"" + written.name + "\"; " +
                                      (known.empty() ? "it takes none" : advice_for(written.name, known)));
        }
        std::string mistake = assign_setting(*setting, written.value);
        if (!mistake.empty()) return config.at_line(written.line, std::move(mistake));
    }
    return cooker;
}

Error unknown_cooker(const Table& table, const ContentConfig& config, const CookOptions& options) {
    std::vector<std::string_view> known{no_cooker};
    for (const Cooker& cooker : options.cookers) known.push_back(cooker.name);
    const std::string_view closest = closest_word(table.with, known);
    std::string advice = "use the game's own tool, or add it to CookOptions::cookers";
    if (ascii_lower(table.with) == "texture") advice = "add larder::texture_cooker() to CookOptions::cookers";
    if (!closest.empty()) advice = advice_for(table.with, known);
    return config.at_line(table.line, "this program has no cooker named \"" + table.with + "\"; " + advice);
}

void write_setting(RecordWriter& writer, const CookSetting& setting) {
    writer.put_text(setting.name);
    writer.put_count(setting.value.index());
    if (const auto* flag = std::get_if<bool>(&setting.value)) writer.put_flag(*flag);
    if (const auto* whole = std::get_if<std::int64_t>(&setting.value)) writer.put(*whole);
    if (const auto* number = std::get_if<double>(&setting.value)) writer.put(std::bit_cast<std::uint64_t>(*number));
    if (const auto* text = std::get_if<std::string>(&setting.value)) writer.put_text(*text);
    if (const auto* list = std::get_if<std::vector<std::string>>(&setting.value)) {
        writer.put_list(*list, [&](const std::string& text) { writer.put_text(text); });
    }
}

/// A program counts by its name and its bytes, which the stage adds, and not by where it lies.
Hash identity_of(const Recipe& recipe, std::string_view platform) {
    RecordWriter writer;
    writer.put(stage_version);
    writer.put_text(platform);
    writer.put_text(recipe.name);
    writer.put_flag(recipe.cooker.has_value());
    if (recipe.cooker) {
        writer.put(recipe.cooker->version);
        writer.put_flag(recipe.cooker->bytes_only);
        for (const CookSetting& setting : recipe.cooker->settings) write_setting(writer, setting);
    } else {
        writer.put_text(recipe.table.format);
        for (const std::string& argument : std::span{recipe.table.run}.subspan(1)) writer.put_text(argument);
    }
    return hash_of(writer.bytes());
}

std::string program_name(std::string_view written) {
    const std::string_view name = written.substr(written.find_last_of("/\\") + 1);
    return std::string{ascii_lower(name).ends_with(".exe") ? name.substr(0, name.size() - 4) : name};
}

/// A table for other platforms is checked too, as far as this program can.
Result<std::optional<RecipePtr>> recipe_for(const Table& table, const ContentConfig& config,
                                            const CookOptions& options) {
    using Made = std::optional<RecipePtr>;
    const bool applies = table.platforms.empty() || std::ranges::count(table.platforms, options.platform) > 0;
    if (table.with == no_cooker) return applies ? Made{RecipePtr{}} : Made{};
    Recipe recipe{table,
                  table.run.empty() ? table.with : program_name(table.run[0]),
                  std::string{file_name_of(config.path)} + " line " + std::to_string(table.line),
                  {},
                  {}};
    const auto named = std::find_if(options.cookers.rbegin(), options.cookers.rend(), [&](const Cooker& cooker) {
        return ascii_lower(cooker.name) == ascii_lower(table.with);
    });
    if (named != options.cookers.rend()) {
        Result<Cooker> cooker = with_settings(*named, table, config);
        if (!cooker) return cooker.error();
        recipe.name = cooker->name;
        recipe.cooker = *std::move(cooker);
    }
    if (!applies) return Made{};
    if (table.run.empty() && !recipe.cooker) return unknown_cooker(table, config, options);
    if (!table.run.empty() && !options.allow_run) {
        return config.at_line(table.line, "this [[cook]] runs \"" + table.run[0] +
                                              "\"; if you trust this content, allow that with --allow-run, or "
                                              "CookOptions::allow_run");
    }
    recipe.identity = identity_of(recipe, options.platform);
    return Made{std::make_shared<const Recipe>(std::move(recipe))};
}

}  // namespace

Error Recipe::failure(std::string_view address, const Error& cause) const {
    // To a source's caller `not_found` would mean the asset itself, and `timed_out` that the request goes on.
    const bool misleads = cause.code() == ErrorCode::not_found || cause.code() == ErrorCode::timed_out;
    const std::string why = cause.address() == address && cause.chain().size() == 1 ? cause.reason() : cause.message();
    return {misleads ? ErrorCode::invalid_content : cause.code(),
            "cannot cook it with " + name + " (" + place + "): " + why, std::string{address}};
}

Result<Recipes> Recipes::from(const ContentConfig& config, const CookOptions& options) {
    Recipes recipes;
    std::vector<std::string_view> platforms;
    for (const CookConfig& cook : config.cooks) {
        Result<std::optional<RecipePtr>> recipe = recipe_for(cook.table, config, options);
        if (!recipe) return recipe.error();
        recipes.of_table.push_back(*std::move(recipe));
        platforms.insert(platforms.end(), cook.table.platforms.begin(), cook.table.platforms.end());
    }
    if (!options.platform.empty() && std::ranges::count(platforms, options.platform) == 0 &&
        !closest_word(options.platform, platforms).empty()) {
        recipes.warnings.emplace_back(
            ErrorCode::invalid_argument,
            "no [[cook]] names the platform \"" + options.platform + "\"; " + advice_for(options.platform, platforms),
            config.path);
    }
    return recipes;
}

Result<void> check_cookers(const std::vector<Cooker>& cookers) {
    for (const Cooker& cooker : cookers) {
        if (cooker.name.empty() || ascii_lower(cooker.name) == no_cooker || cooker.name.size() > 255) {
            return Error{ErrorCode::invalid_argument, "a cooker needs a name of 1 to 255 bytes, other than \"none\""};
        }
        if (!cooker.cook) {
            return Error{ErrorCode::invalid_argument, "the cooker \"" + cooker.name + "\" has no function"};
        }
    }
    return {};
}

}  // namespace larder::internal::cook
