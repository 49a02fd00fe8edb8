#pragma once

#include "content/base.hpp"
#include "content/scan.hpp"
#include "content/walk.hpp"

#include <string>
#include <vector>

// A source in place of a content folder. Whoever made it is not trusted, so nothing here cooks or looks at the disk on
// its word.
namespace larder::internal {

/// Reads `chosen` from the disk, or if that is empty the source's `larder.toml`, which need not exist.
Result<ContentConfig> load_source_config(Source& source, const std::string& chosen);

/// What walking a folder gives, and what scans it. Both refer to the source, which must outlive them.
struct SourceFiles {
    Listing listing;
    ScannerSet scanners;
};

/// Fails if a scanner is incomplete, or the source holds only a pack. Blocks.
Result<SourceFiles> list_source_files(Source& source, const ContentConfig& config, std::vector<Scanner> scanners);

/// Warns of a mod that was zipped together with its folder, unless a `larder.toml` shows that its top is meant. Call it
/// before the base is laid under `listing`. Blocks.
void warn_of_top_folder(Source& source, const Base& base, Listing& listing);

/// `survey_content` for a source, which must outlive the survey.
Result<Survey> survey_source(Source& source, const SurveyOptions& options);

}  // namespace larder::internal
