#include "pack/memory_pack.hpp"
#include "pack/sample.hpp"
#include "support/threads.hpp"

#include <future>

namespace larder::test {
namespace {

TEST(OpeningABundle, HoldsUpNeitherTheListOfBundlesNorClosingAnother) {
    Project project{{{"fast/a", "1"}, {"slow/b", "2"}}};
    ASSERT_TRUE(succeeded(project.build()));
    MemoryPack pack{project.output};
    std::promise<void> opening, go_on;
    const auto source = *open_pack(
        "memory", {.open_file = [&, open = pack.options(PackAccess::ranged).open_file](const std::string& path) {
            if (path.find("slow") != std::string::npos) {
                opening.set_value();
                go_on.get_future().wait();
            }
            return open(path);
        }});
    Storage fast = source->read_now("fast/a")->storage;
    const JoiningThread reader{[&] { EXPECT_EQ(read_text(*source, "slow/b"), "2"); }};
    opening.get_future().wait();

    EXPECT_TRUE(source->known_bundles().at(0).open);
    EXPECT_FALSE(source->known_bundles().at(1).open);
    fast.reset();
    EXPECT_FALSE(source->bundles().at(0).open);
    go_on.set_value();
}

}  // namespace
}  // namespace larder::test
