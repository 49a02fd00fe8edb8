#pragma once

#include <larder/content/cooker.hpp>

#include "content/cook/inputs.hpp"
#include "core/records.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::cook {

/// All that is known of a product but its bytes.
struct Product {
    std::string part{};  ///< Empty for the one that keeps the file's address.
    std::string format{};
    std::optional<std::vector<Reference>> references{};
    std::uint64_t size = 0;
    Hash hash{};
    std::uint64_t offset = 0;  ///< From the first product's start.
};

/// What a cooker gave.
struct Yield {
    std::vector<Product> products{};  ///< The file's own, and then its parts by name.
    std::vector<std::string> warnings{};

    /// Fails if a name, a format or the sizes break the rules. `bytes` gets one element for each product.
    static Result<Yield> of(Cooked cooked, std::vector<std::string> warnings, std::vector<Bytes>& bytes);

    /// Null if there is no such part.
    const Product* find(std::string_view part) const;
    std::uint64_t size() const { return products.empty() ? 0 : products.back().offset + products.back().size; }

    void write(RecordWriter& writer) const;
    /// Spoils the reader if what it holds breaks the rules.
    static Yield read(RecordReader& reader);
};

/// Whether a product may have this format: up to 32 of a-z, 0-9, `.`, `+`, `-` and `_`.
bool is_format_name(std::string_view format);

/// How cooking or scanning one file went, and what that depended on. It never changes, so threads may share it.
struct Outcome {
    Hash recipe{};
    Answer source{};
    Answers inputs{};

    Yield yield{};
    std::optional<Error> failure{};

    /// The cache entry that holds the products' bytes, and where in it they start.
    Hash key{};
    std::uint64_t start = 0;

    /// Whether any change to what it depended on is sure to move a stamp.
    bool is_settled() const;

    /// Only for one that is settled, and no failure.
    void write(RecordWriter& writer) const;
    static Outcome read(RecordReader& reader);
};
using OutcomePtr = std::shared_ptr<const Outcome>;

void write_input(RecordWriter& writer, const Input& input);
Input read_input(RecordReader& reader);

}  // namespace larder::internal::cook
