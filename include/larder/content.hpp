#pragma once

#include <larder/content/codec.hpp>
#include <larder/content/cooker.hpp>
#include <larder/content/folder.hpp>
#include <larder/content/scan_source.hpp>
#include <larder/content/scanner.hpp>
