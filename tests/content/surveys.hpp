#pragma once

#include "content/survey.hpp"
#include "support/files.hpp"
#include "support/results.hpp"

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace larder::test {

using Lines = std::vector<std::string>;
using FileList = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void write_all(const TempFolder& folder, FileList files);

/// These fail the test, and give an empty survey, if the folder is refused.
internal::Survey survey_of(const std::string& folder, const internal::SurveyOptions& options = {});
internal::Survey survey_of(FileList files, const internal::SurveyOptions& options = {});

Lines addresses_in(const internal::Survey& survey);

/// "need a.png", "link b.bin", "need a.png (recovered)", or "need ? c.png" for a stale reference.
Lines described(const std::vector<Edge>& edges);
Lines edges_of(const internal::Survey& survey, std::string_view address);

/// "name: file file" for each bundle.
Lines bundles_in(const internal::Survey& survey);

/// Every warning's message, each on a line.
std::string warnings_in(const internal::Survey& survey);

::testing::AssertionResult holds(const std::string& text, std::string_view part);

}  // namespace larder::test
