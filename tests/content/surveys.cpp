#include "surveys.hpp"

namespace larder::test {

void write_all(const TempFolder& folder, FileList files) {
    for (const auto& [address, contents] : files) folder.write(address, contents);
}

internal::Survey survey_of(const std::string& folder, const internal::SurveyOptions& options) {
    Result<internal::Survey> survey = internal::survey_content(folder, options);
    EXPECT_TRUE(succeeded(survey));
    return survey ? *std::move(survey) : internal::Survey{};
}

internal::Survey survey_of(FileList files, const internal::SurveyOptions& options) {
    const TempFolder folder;
    write_all(folder, files);
    return survey_of(folder.path(), options);
}

Lines addresses_in(const internal::Survey& survey) {
    Lines addresses;
    for (const internal::ContentFile& file : survey.files) addresses.push_back(file.address);
    return addresses;
}

Lines described(const std::vector<Edge>& edges) {
    Lines lines;
    for (const Edge& edge : edges) {
        lines.push_back((edge.kind == EdgeKind::need ? "need " : "link ") +
                        (edge.target.empty() ? "? " + edge.reference : edge.target) +
                        (edge.recovered ? " (recovered)" : "") + (edge.allowed ? " (allowed)" : ""));
    }
    return lines;
}

Lines edges_of(const internal::Survey& survey, std::string_view address) {
    for (const internal::ContentFile& file : survey.files) {
        if (file.address == address) return described(file.edges);
    }
    return {"no such file"};
}

Lines bundles_in(const internal::Survey& survey) {
    Lines lines;
    for (const internal::PlannedBundle& bundle : survey.bundles) {
        std::string& line = lines.emplace_back(bundle.name + ":");
        for (const std::uint32_t file : bundle.files) line += " " + survey.files[file].address;
    }
    return lines;
}

std::string warnings_in(const internal::Survey& survey) {
    std::string text;
    for (const Error& warning : survey.warnings) text += warning.message() + "\n";
    return text;
}

::testing::AssertionResult holds(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "\"" << part << "\" is not in: " << text;
}

}  // namespace larder::test
