#pragma once

// A game's own header, which names Larder's types and defines none of them.
#include <larder/fwd.hpp>

namespace larder::test {

struct Crate;
struct CrateAdapter;

/// Loads `yard.scene`, spawns one more `crate.prefab`, and gives the weight of all the crates.
Result<double> weigh_yard(Assets& assets);
double weigh(const World<CrateAdapter>& world);

/// Passes the world on, in a file that has only this header.
double weigh_twice(const World<CrateAdapter>& world);

}  // namespace larder::test
