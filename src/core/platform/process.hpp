#pragma once

#include <cstddef>
#include <cstdio>
#include <span>

namespace larder::internal {

/// Names the calling thread for debuggers and profilers. At most 15 bytes.
void name_this_thread(const char* name) noexcept;

/// A hint that all of `buffer` is about to be written. Fresh pages cost less asked for together than faulted in singly.
void prepare_to_fill(std::span<std::byte> buffer) noexcept;

/// A hint that this part of a mapped file is about to be read. The system starts to read just that, and all at once.
void prepare_to_read(std::span<const std::byte> mapped) noexcept;

/// Whether `stream` is a terminal that understands colour and cursor codes.
bool is_terminal(std::FILE* stream) noexcept;

}  // namespace larder::internal
