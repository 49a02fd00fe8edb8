#pragma once

#include <cstdio>

namespace larder::internal {

/// Names the calling thread for debuggers and profilers. At most 15 bytes.
void name_this_thread(const char* name) noexcept;

/// Whether `stream` is a terminal that understands colour and cursor codes.
bool is_terminal(std::FILE* stream) noexcept;

}  // namespace larder::internal
