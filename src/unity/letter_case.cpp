#include "unity/letter_case.hpp"

#include "core/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace larder::internal::unity {

std::string fold_case(std::string_view name) {
    const bool ascii = std::ranges::all_of(name, [](unsigned char letter) { return letter < 0x80; });
    // Reordering accents takes quadratic time, and no real name is this long.
    if (ascii || name.size() > 1024) return ascii_lower(name);
    utf8proc_uint8_t* folded = nullptr;
    const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &folded,
                                   static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
    const std::unique_ptr<void, void (*)(void*)> owner{folded, std::free};
    return size < 0 ? ascii_lower(name) : std::string(folded, folded + size);
}

}  // namespace larder::internal::unity
