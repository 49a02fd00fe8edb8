#include "assets/mod_rig.hpp"

namespace larder::test::parts {

/// One letter of a file. Its name is the letter in either case.
struct Letter {
    const char* in_whole = nullptr;
};

struct Speaker {
    Need<Letter> letter;
};

class Parts : public ModRig {
protected:
    void SetUp() override {
        ModRig::SetUp();
        source->put("c#/word.txt", "abc");
        assets->add_part_loader<Letter, Node>(
            "*.txt",
            [](const Node& whole, std::string_view name) -> std::optional<Letter> {
                const std::size_t place = name.size() == 1 ? whole.text.find(name) : std::string::npos;
                return place != std::string::npos ? std::optional{Letter{&whole.text[place]}} : std::nullopt;
            },
            [](const Node& whole) {
                Strings names;
                for (const char letter : whole.text) names.emplace_back(1, letter);
                return names;
            });
        assets->add_loader<Speaker>("*.speaker",
                                    [](DecodeContext& file) { return Speaker{file.need<Letter>(file.text())}; });
    }

    template <class T>
    Handle<T> ready(std::string_view address) {
        Handle<T> handle = assets->load<T>(address);
        EXPECT_TRUE(succeeded(assets->wait(handle)));
        return handle;
    }
};

INSTANTIATE_TEST_SUITE_P(Workers, Parts, ::testing::Values(0, 2));

TEST_P(Parts, TheWholeLoadsOnceAndLivesAsLongAsAnyPart) {
    Handle<Letter> first = ready<Letter>("c#/word.txt#a");
    Handle<Letter> second = ready<Letter>("c#/word.txt#b");
    EXPECT_EQ(first->in_whole + 1, second->in_whole);
    EXPECT_EQ(decodes, 1);
    EXPECT_EQ(assets->stats().resident_bytes, 3U);
    first.release_now();
    assets->collect();
    EXPECT_EQ(*second->in_whole, 'b');
    EXPECT_EQ(destroyed, Strings{});
    second.release_now();
    assets->collect();
    EXPECT_EQ(destroyed, Strings{"c#/word.txt"});
}

TEST_P(Parts, AnUnknownOneListsTheChoices) {
    const auto error_of = [&](const AnyHandle& handle) { return assets->wait(handle).error().message(); };
    EXPECT_EQ(error_of(assets->load<Letter>("c#/word.txt#zzzz")),
              R"(c#/word.txt#zzzz: no such part; the choices are "a", "b", "c")");
    EXPECT_TRUE(failed_with(assets->wait(assets->load<Letter>("c#/word.txt#B")), ErrorCode::not_found, "mean \"b\""));
    source->put("long.txt", std::string(40, 'x'));
    EXPECT_TRUE(error_of(assets->load<Letter>("long.txt#zzzz")).ends_with("\"x\" and 8 more"));
    EXPECT_TRUE(error_of(assets->load<Letter>("none.txt#a")).starts_with("none.txt#a -> none.txt: no such asset"));
    EXPECT_TRUE(failed_with(assets->wait(load("c#/word.txt#a")), ErrorCode::no_loader, "Letter"));
    EXPECT_TRUE(failed_with(assets->wait(assets->load<Letter>("c#/word.txt")), ErrorCode::no_loader));
}

TEST_P(Parts, ANeedNamesOneWithOrWithoutAnEdge) {
    source->put("c#/plain.speaker", "word.txt#a");
    source->put_with_edges("edge.speaker", "C#\\WORD.txt#b", {{EdgeKind::need, "C#\\WORD.txt#b", "c#/word.txt"}});
    mod->put_with_edges("mod.speaker", "/c#/word.txt#c", {stale("/c#/word.txt#c")});
    mod->put("loose.speaker", "/c#/word.txt#c");
    add(mod, {.prefix = "dlc"});
    EXPECT_EQ(*ready<Speaker>("c#/plain.speaker")->letter->in_whole, 'a');
    EXPECT_EQ(*ready<Speaker>("edge.speaker")->letter->in_whole, 'b');
    EXPECT_EQ(*ready<Speaker>("dlc/mod.speaker")->letter->in_whole, 'c');
    EXPECT_EQ(*ready<Speaker>("dlc/loose.speaker")->letter->in_whole, 'c');
    EXPECT_EQ(source->reads("c#/word.txt"), 1);
}

TEST_P(Parts, AReferenceWithNoTypeGivesThePartAndOneForTheWholeGivesTheFile) {
    source->put_with_edges("user", "", {{EdgeKind::need, "c#/word.txt#b", "c#/word.txt"}});
    EXPECT_EQ(needs_of("user"), Strings{"abc"});
    EXPECT_EQ(resident(), (Strings{"c#/word.txt", "user"}));

    const Handle<Bytes> silent = ready<Bytes>("user");
    EXPECT_EQ(resident(), (Strings{"c#/word.txt", "c#/word.txt#b", "user", "user"}));

    const Group group = assets->load_group({.addresses = {"c#/word.txt#a", "c#/word.txt#c"}});
    ASSERT_TRUE(succeeded(assets->wait(group)));
    EXPECT_EQ(*group.members()[1].as<Letter>()->in_whole, 'c');
    EXPECT_EQ(group.progress().total, 3U);
}

TEST_P(Parts, ItFollowsReloadsAndKeepsTheOldWholeIfItIsGone) {
    const Handle<Letter> kept = ready<Letter>("c#/word.txt#a");
    const Handle<Letter> gone = ready<Letter>("c#/word.txt#b");
    mod->put("c#/word.txt", "xa");
    add(mod);
    EXPECT_EQ(reload_changed(), (Strings{"c#/word.txt", "c#/word.txt#a"}));
    assets->collect();
    EXPECT_STREQ(kept->in_whole, "a");
    EXPECT_STREQ(gone->in_whole, "bc");
    EXPECT_EQ(logged.size(), 1U);

    mod->put("c#/word.txt", "ba");
    mod->touch("c#/word.txt");
    settle();
    EXPECT_STREQ(gone->in_whole, "ba");
}

TEST_P(Parts, AFileWithThatVeryAddressWins) {
    source->put("c#/word.txt#a", "cooked");
    EXPECT_EQ(loaded("c#/word.txt#a")->text, "cooked");
}

}  // namespace larder::test::parts
