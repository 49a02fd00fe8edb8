#pragma once

#include "browser/exchange.hpp"

namespace larder::internal::browser {

/// Has the page's main thread carry out the exchange with `fetch`. Any thread; does not block.
void fetch(std::shared_ptr<Exchange> exchange);

}  // namespace larder::internal::browser
