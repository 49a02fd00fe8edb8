// No mix-up of a command's arguments may destroy a pack or content, and no killed command leaves litter for good.
#include <larder/assets.hpp>

#include "cli/run_command.hpp"
#include "core/whole_file.hpp"

namespace larder::test {
namespace {

/// Packed content that has been edited since, so that every file of it is the only copy.
struct EditedProject : PackedProject {
    explicit EditedProject(bool with_config) : PackedProject(first_draft(with_config)) {
        for (const char* address : {"a.txt", "art/a.txt", "art/menu.html"}) write(address, "edited");
        for (const auto& [name, bytes] : files_in(output)) root.write("shipped/" + name, bytes);
        std::error_code ignored;
        std::filesystem::create_directory_symlink(internal::to_native(content), internal::to_native(root / "link"),
                                                  ignored);
    }

    static Files first_draft(bool with_config) {
        Files files{{"a.txt", "1"}, {"art/a.txt", "2"}, {"art/menu.html", "3"}, {"catalog.larder", "4"}};
        if (with_config) files["larder.toml"] = "";
        return files;
    }

    /// The ways to spell the content folder.
    std::vector<std::string> spellings() const {
        std::vector<std::string> all{content, content + "/.", content + "/art/..", root / "pack/../content/"};
        if (std::filesystem::is_symlink(internal::to_native(root / "link"))) all.push_back(root / "link");
        return all;
    }

    void expect_refused(const std::vector<std::string>& words, std::string_view reason) const {
        const Files before = files_below(root.path());
        EXPECT_TRUE(refused(run_command(words), 1, reason)) << words[0] << ' ' << words[1] << " -o " << words[3];
        const Files after = files_below(root.path());
        for (const auto& [path, bytes] : before) {
            EXPECT_TRUE(after.contains(path) && after.at(path) == bytes) << path << " after " << words[0];
        }
    }
};

TEST(MixUp, PackingAPackIsRefused) {
    const PackedProject project;
    const Files before = files_below(project.root.path());
    for (const std::string& output : {project.output, project.content}) {
        EXPECT_TRUE(refused(run_command({"pack", project.output, "-o", output, "--codec", "lz4"}), 1, "is a pack"));
    }
    EXPECT_TRUE(files_below(project.root.path()) == before);
}

TEST(MixUp, ExtractReplacesNoContent) {
    for (const bool with_config : {false, true}) {
        const EditedProject project{with_config};
        for (const std::string& content : project.spellings()) {
            project.expect_refused({"extract", project.output, "-o", content}, "is not replaced");
            project.expect_refused({"extract", project.output, "-o", content + "/art", "a.txt"}, "is not replaced");
            if (with_config) project.expect_refused({"extract", project.root / "shipped", "-o", content}, "is content");
        }
    }
}

TEST(MixUp, ExtractReplacesNoFileOfAPack) {
    const EditedProject project{true};
    project.expect_refused({"extract", project.content, "-o", project.output}, "part of a pack");
    project.expect_refused({"extract", project.output, "-o", project.output}, "part of a pack");
    project.expect_refused({"extract", project.output, "-o", project.root / "shipped"}, "part of a pack");
}

TEST(MixUp, ExtractStillRestoresWhatIsMissingAndRenewsItsOwnOutput) {
    const PackedProject project{{{"larder.toml", "exclude = ['out/**']"}, {"a", "1"}, {"b", "2"}}};
    std::filesystem::remove(internal::to_native(project.content + "/a"));
    EXPECT_EQ(run_for_json({"extract", project.output, "-o", project.content})["files"], 2);
    EXPECT_EQ(project.root.read("content/a"), "1");
    std::filesystem::remove_all(internal::to_native(project.output + "/.larder"));
    for (const std::string out : {"out", "pack/out", "content/out"}) {
        project.root.write(out + "/a", "earlier");
        run_for_json({"extract", project.output, "-o", project.root / out});
        EXPECT_EQ(project.root.read(out + "/a"), "1");
    }
}

TEST(MixUp, TheReportReplacesOnlyAPageThatIsNotContent) {
    for (const bool with_config : {false, true}) {
        const EditedProject project{with_config};
        const std::string shipped = project.root / "shipped";
        for (const std::string& content : project.spellings()) {
            project.expect_refused({"report", project.output, "-o", content + "/art/menu.html"}, "is not replaced");
            project.expect_refused({"report", shipped, "-o", content + "/a.txt"}, "is not replaced");
            project.expect_refused({"report", shipped, "-o", content + "/larder.toml"}, "Larder reads files");
            project.expect_refused({"report", shipped, "-o", content}, "not a regular file");
        }
        project.expect_refused({"report", shipped, "-o", shipped + "/catalog.larder"}, "Larder reads files");
        project.expect_refused({"report", shipped, "-o", project.bundle_file("art")}, "part of a pack");
        project.root.write("page.html", "any page");
        for (const std::string& page : {project.root / "page.html", project.content + "/r", project.content + "/r"}) {
            EXPECT_EQ(run_command({"report", project.output, "-o", page}).status, 0);
        }
    }
}

TEST(MixUp, ATraceReplacesOnlyATrace) {
    const PackedProject project;
    const Files before = files_below(project.root.path());
    Assets assets;
    for (const std::string& file : {project.bundle_file("cave"), project.content + "/cave.json"}) {
        EXPECT_TRUE(failed_with(assets.stop_trace(file), ErrorCode::already_exists, "not a trace"));
    }
    EXPECT_TRUE(files_below(project.root.path()) == before);
    EXPECT_TRUE(succeeded(assets.stop_trace(project.root / "trace.json")));
    EXPECT_TRUE(succeeded(assets.stop_trace(project.root / "trace.json")));
}

TEST(Litter, WhatAKilledRunLeftIsRemovedByTheNext) {
    const PackedProject project{{{"a", "1"}, {"art/b", "2"}}};
    for (const char* folder : {"out", "out/art", "pages"}) {
        project.root.write(std::string{folder} + "/.larder-0123456789abcdef", "half");
    }
    project.root.write("out/.larder-notes", "mine");
    run_for_json({"extract", project.output, "-o", project.root / "out"});
    EXPECT_EQ(files_below(project.root / "out"), (Files{{"a", "1"}, {"art/b", "2"}, {".larder-notes", "mine"}}));
    EXPECT_EQ(run_command({"report", project.output, "-o", project.root / "pages/page.html"}).status, 0);
    EXPECT_EQ(files_below(project.root / "pages").size(), 1U);
}

TEST(Litter, WhatALivingRunIsWritingIsLeftAlone) {
    const PackedProject project{{{"a", "1"}}};
    project.root.write("out/a", "earlier");
    EXPECT_TRUE(succeeded(internal::write_whole_file(project.root / "out/slow", [&](const internal::File& file) {
        run_for_json({"extract", project.output, "-o", project.root / "out"});
        return file.write_at(0, std::as_bytes(std::span{"2", 1}));
    })));
    EXPECT_EQ(files_below(project.root / "out"), (Files{{"a", "1"}, {"slow", "2"}}));
}

}  // namespace
}  // namespace larder::test
