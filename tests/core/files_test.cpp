#include "core/platform/files.hpp"

#include "support/files.hpp"
#include "support/results.hpp"

#include <array>

namespace larder::test {

TEST(Files, AMappingOutlivesItsFile) {
    const TempFolder folder;
    folder.write("caf\u00e9.txt", "hello");
    const Bytes mapped = *internal::File::open(folder / "caf\u00e9.txt")->map();
    EXPECT_EQ(mapped.slice(1, 99).text(), "ello");
    EXPECT_EQ(internal::list_folder(folder.path())->at(0).name, "caf\u00e9.txt");
}

TEST(Files, ErrorsNameThePathAndTheCause) {
    const TempFolder folder;
    folder.write("short", "abc");
    std::array<std::byte, 4> buffer{};
    EXPECT_TRUE(failed_with(internal::File::open(folder / "absent"), ErrorCode::not_found, "absent"));
    EXPECT_TRUE(failed_with(internal::File::open(folder.path()), ErrorCode::io, folder.path()));
    EXPECT_TRUE(failed_with(internal::File::open(folder / "short")->read_at(0, buffer), ErrorCode::corrupt, "short"));
}

}  // namespace larder::test
