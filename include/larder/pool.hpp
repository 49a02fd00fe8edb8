#pragma once

// Object pools. Header-only: there is nothing to link.
#include <larder/pool/pool.hpp>
#include <larder/pool/registry.hpp>
