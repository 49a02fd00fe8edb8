// The two formats of an Addressables catalog, apart from any folder.
#include "unity/catalog.hpp"

#include "catalog_writer.hpp"
#include "fixture.hpp"

#include <set>

namespace larder::test::unity {
namespace {

using internal::unity::Catalog;

Result<Catalog> catalog_from(const std::string& file) {
    return internal::unity::attempt([&] { return internal::unity::read_catalog(std::as_bytes(std::span{file})); });
}

std::vector<std::string> every_catalog_form(const CatalogSpec& spec) {
    return {write_json_catalog(spec), write_json_catalog(spec, {.prefixes = true, .key_table = true}),
            write_binary_catalog(spec, 1), write_binary_catalog(spec, 2), write_binary_catalog(spec, 3)};
}

TEST(UnityCatalog, EveryFormGivesWhatWasWritten) {
    const CatalogSpec spec = sample_catalog();
    for (const std::string& file : every_catalog_form(spec)) {
        const Result<Catalog> catalog = catalog_from(file);
        ASSERT_TRUE(succeeded(catalog));
        std::multiset<Names> found;
        for (const Catalog::Location& location : catalog->locations) {
            Names words{location.key, location.id, location.is_bundle() ? "bundle" : location.type};
            if (const auto& facts = location.facts) {
                words.insert(words.end(), {facts->hash, facts->internal_name, std::to_string(facts->crc),
                                           std::to_string(facts->size)});
            }
            for (std::size_t at = 0; location.dependencies && at < catalog->lists[*location.dependencies].size();
                 ++at) {
                words.push_back(catalog->locations[catalog->lists[*location.dependencies][at]].id);
            }
            found.insert(words);
        }
        std::multiset<Names> expected;
        for (const CatalogBundle& bundle : spec.bundles) {
            Names words{bundle.key,
                        bundle.id,
                        "bundle",
                        "abababababababababababababababab",
                        "own_name",
                        std::to_string(bundle.crc),
                        std::to_string(bundle.size)};
            words.resize(bundle.has_data ? words.size() : 3);
            expected.insert(words);
        }
        for (const CatalogAsset& asset : spec.assets) {
            Names words{asset.key, asset.id, asset.type};
            for (const std::size_t bundle : asset.bundles) words.push_back(spec.bundles[bundle].id);
            expected.insert(words);
        }
        EXPECT_EQ(found, expected);
    }
}

TEST(UnityCatalog, JsonReadsAsPeopleSaveIt) {
    const std::string plain = write_json_catalog({.assets = {{"key", "id"}}});
    std::string wide = "\xff\xfe";
    for (const char letter : plain) wide += {letter, '\0'};
    for (const std::string& file : {"\xef\xbb\xbf" + plain, "\r\n {\r\n" + plain.substr(1) + "\r\n", wide}) {
        EXPECT_TRUE(internal::unity::starts_like_catalog(file));
        EXPECT_EQ(catalog_from(file)->locations.at(0).key, "key");
    }
}

TEST(UnityCatalog, EveryTruncationSaysSo) {
    const CatalogSpec spec{.bundles = {{"a", "b/a"}}, .assets = {{"key", "id", {0}}}};
    for (const std::string& file : {write_json_catalog(spec), write_binary_catalog(spec, 2)}) {
        for (std::size_t size = 0; size < file.size(); size += 3) {
            ASSERT_TRUE(failed_with(catalog_from(file.substr(0, size)), ErrorCode::corrupt, "truncated")) << size;
        }
    }
}

TEST(UnityCatalog, DamageIsNamed) {
    const std::string json = write_json_catalog(sample_catalog());
    const auto with = [&](const std::string& old_text, const std::string& new_text) {
        return catalog_from(std::string{json}.replace(json.find(old_text), old_text.size(), new_text));
    };
    EXPECT_TRUE(failed_with(with("m_EntryDataString", "other"), ErrorCode::corrupt, "it has no m_EntryDataString"));
    EXPECT_TRUE(failed_with(with("m_KeyDataString\":\"", "m_KeyDataString\":\"!"), ErrorCode::corrupt, "not Base64"));
    EXPECT_TRUE(failed_with(with(",\"Splash\"", ""), ErrorCode::corrupt, "an item of m_InternalIds"));
    EXPECT_TRUE(failed_with(with("\"Splash\"", "[[7]]"), ErrorCode::corrupt, "a member of its JSON"));
    EXPECT_TRUE(failed_with(catalog_from(write_binary_catalog(sample_catalog(), 2).replace(4, 1, "\4")),
                            ErrorCode::unsupported, "version 4"));
}

TEST(UnityCatalog, AChainOfTextThatLeadsBackToItselfIsRefused) {
    // A key table of one pair, whose value's type has a class name that is a chain with no end.
    Out file{false};
    for (const std::uint32_t word :
         {0x0de38942U, 2U, 16U, 8U, 24U, UINT32_MAX, 32U, 0U, 0U, 40U | 1U << 30U, UINT32_MAX, 40U}) {
        file.number(word, 4);
    }
    EXPECT_TRUE(failed_with(catalog_from(file.bytes), ErrorCode::corrupt, "128 times its size"));
}

}  // namespace
}  // namespace larder::test::unity
