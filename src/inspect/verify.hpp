#pragma once

#include "inspect/inventory.hpp"

namespace larder::internal::inspect {

/// Checks every byte and edge, and gives what was checked. Damage and stale references go to the listener.
Inventory verify_input(Input& input);

}  // namespace larder::internal::inspect
