#pragma once

namespace larder::test {

/// Whether `T` is defined. Static, because the answer differs between files.
template <class T>
static constexpr bool is_defined = requires { sizeof(T); };

}  // namespace larder::test
