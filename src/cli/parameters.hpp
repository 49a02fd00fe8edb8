#pragma once

#include "cli/command.hpp"

// Parameters that several commands have.
namespace larder::internal::cli {

inline Parameter path_operand(Parameter::Text target, std::string_view placeholder, std::string_view help) {
    return {.target = target, .placeholder = placeholder, .help = help, .required = true, .is_path = true};
}

inline Parameter output_option(std::string_view placeholder, std::string_view help) {
    return {&Arguments::output, "--output", "-o", placeholder, help, true, true};
}

inline Parameter flag_option(Parameter::Flag target, std::string_view name, std::string_view help) {
    return {.target = target, .name = name, .help = help};
}

inline Parameter json_option() {
    return flag_option(&Arguments::json, "--json", "Print the result as one JSON object");
}

inline Parameter jobs_option() {
    return {&Arguments::jobs, "--jobs", "-j", "N", "Threads to use; by default one for each core"};
}

inline Parameter trust_option(bool required) {
    return {&Arguments::trust, "--trust", "", "FILE", "The public keys that may have signed the site", required, true};
}

inline Parameter channel_option() {
    return {&Arguments::channel, "--channel", "", "NAME", "The site's channel; by default \"stable\""};
}

}  // namespace larder::internal::cli
