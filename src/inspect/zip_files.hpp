#pragma once

#include <larder/core/source.hpp>

#include <functional>
#include <memory>
#include <string>

namespace larder::internal::inspect {

/// Whether `path` is a file that starts or is named like a zip.
bool is_zip_input(const std::string& path);

/// The zip's files, unscanned.
Result<std::shared_ptr<Source>> open_zip_files(const std::string& path, std::function<void(const Error&)> warn);

}  // namespace larder::internal::inspect
