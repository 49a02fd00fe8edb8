#pragma once

#include <larder/larder.hpp>

#include <memory>
#include <string>

#if defined(_WIN32) && defined(plugin_EXPORTS)
#define PLUGIN_API __declspec(dllexport)
#elif defined(_WIN32)
#define PLUGIN_API __declspec(dllimport)
#else
#define PLUGIN_API __attribute__((visibility("default")))
#endif

// A part of a game that lives in a shared library, which hides every symbol but these.
namespace plugin {

struct Greeting {
    std::string text;
};

PLUGIN_API larder::TypeId greeting_type();
/// Of a type named `Secret` in the library's own unnamed namespace.
PLUGIN_API larder::TypeId secret_type();
PLUGIN_API void add_greeting_loader(larder::Assets& assets);
PLUGIN_API larder::Handle<Greeting> load_greeting(larder::Assets& assets, const char* address);
PLUGIN_API std::unique_ptr<larder::Pool<Greeting>> make_pool();

}  // namespace plugin
