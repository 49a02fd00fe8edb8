#pragma once

#include "core/platform/files.hpp"

#include <initializer_list>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace larder::test {

using Lines = std::vector<std::string>;

inline Lines split_lines(std::string_view text) {
    Lines lines;
    std::istringstream stream{std::string{text}};
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

/// A text file of this project.
struct ProjectFile {
    std::string path;  ///< From the project's root.
    std::string text;
};

/// The files at or under `places` whose names have one of `endings`.
inline std::vector<ProjectFile> project_files(Lines places, std::initializer_list<std::string_view> endings) {
    std::vector<ProjectFile> files;
    while (!places.empty()) {
        const std::string place = std::move(places.back());
        places.pop_back();
        const std::string path = internal::join_path(LARDER_SOURCE_DIR, place);
        if (const auto entries = internal::list_folder(path)) {
            for (const internal::FolderEntry& entry : *entries) places.push_back(place + '/' + entry.name);
        }
        for (const std::string_view ending : endings) {
            if (!place.ends_with(ending)) continue;
            if (const auto bytes = internal::read_file(path)) files.push_back({place, std::string{bytes->text()}});
        }
    }
    return files;
}

}  // namespace larder::test
