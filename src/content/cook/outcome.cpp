#include "content/cook/outcome.hpp"

#include "content/unicode.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace larder::internal::cook {
namespace {

constexpr std::size_t max_parts = 65'536;
constexpr std::size_t max_part_name_size = 255;

bool is_part_name(std::string_view name) {
    const auto is_banned = [](unsigned char letter) {
        return letter < ' ' || letter == 0x7f || letter == '/' || letter == '\\' || letter == '#';
    };
    return !name.empty() && name.size() <= max_part_name_size && is_utf8(name) && std::ranges::none_of(name, is_banned);
}

Result<void> check_products(const std::vector<Product>& products) {
    const auto refuse = [](std::string reason) { return Error{ErrorCode::invalid_content, std::move(reason)}; };
    if (products.size() > max_parts + 1) return Error{ErrorCode::limit_exceeded, "a file may have 65536 parts at most"};
    for (std::size_t index = 0; index < products.size(); ++index) {
        const Product& product = products[index];
        if (product.size > max_cooked_size || product.offset + product.size > max_cooked_size) {
            return Error{ErrorCode::limit_exceeded, "the products of one file must be under 2 GiB in all"};
        }
        if (!is_format_name(product.format)) {
            return refuse("\"" + product.format + "\" is no format's name: use up to 32 of a-z, 0-9 and .+-_");
        }
        if (index == 0 ? !product.part.empty() : !is_part_name(product.part)) {
            return refuse("\"" + product.part +
                          "\" is no part's name: use 1 to 255 bytes of UTF-8, with no /, \\, # or control character");
        }
        if (index > 0 && products[index - 1].part >= product.part) {
            return refuse("two parts are named \"" + product.part + "\"");
        }
    }
    return {};
}

}  // namespace

bool is_format_name(std::string_view format) {
    return format.size() <= 32 &&
           format.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.+-_") == std::string_view::npos;
}

Result<Yield> Yield::of(Cooked cooked, std::vector<std::string> warnings, std::vector<Bytes>& bytes) {
    Yield yield{{}, std::move(warnings)};
    const auto add = [&](std::string part, std::string format, std::optional<std::vector<Reference>> references,
                         Bytes content) {
        yield.products.push_back({std::move(part), std::move(format), std::move(references), content.size(),
                                  hash_of(content.text()), yield.size()});
        bytes.push_back(std::move(content));
    };
    add({}, std::move(cooked.format), std::move(cooked.references), std::move(cooked.bytes));
    for (CookedPart& part : cooked.parts) part.name = to_nfc(part.name);
    std::ranges::sort(cooked.parts, {}, &CookedPart::name);
    for (CookedPart& part : cooked.parts) {
        add(std::move(part.name), std::move(part.format), std::move(part.references), std::move(part.bytes));
    }
    if (auto sound = check_products(yield.products); !sound) return sound.error();
    return yield;
}

const Product* Yield::find(std::string_view part) const {
    const auto found = std::ranges::lower_bound(products, part, {}, &Product::part);
    return found != products.end() && found->part == part ? &*found : nullptr;
}

void Yield::write(RecordWriter& writer) const {
    writer.put_list(products, [&](const Product& product) {
        writer.put_text(product.part);
        writer.put_text(product.format);
        writer.put_flag(product.references.has_value());
        if (product.references) {
            writer.put_list(*product.references, [&](const Reference& reference) {
                writer.put_text(reference.path);
                writer.put_flag(reference.kind == EdgeKind::link);
            });
        }
        writer.put(product.size);
        writer.put(product.hash);
    });
    writer.put_list(warnings, [&](const std::string& warning) { writer.put_text(warning); });
}

Yield Yield::read(RecordReader& reader) {
    std::uint64_t end = 0;
    Yield yield;
    yield.products = reader.get_list([&] {
        Product product{std::string{reader.get_text()}, std::string{reader.get_text()}};
        if (reader.get_flag()) {
            product.references = reader.get_list([&] {
                return Reference{std::string{reader.get_text()}, reader.get_flag() ? EdgeKind::link : EdgeKind::need};
            });
        }
        product.size = reader.get<std::uint64_t>();
        product.hash = reader.get<Hash>();
        product.offset = std::exchange(end, end + product.size);
        return product;
    });
    yield.warnings = reader.get_list([&] { return std::string{reader.get_text()}; });
    reader.require(static_cast<bool>(check_products(yield.products)));
    return yield;
}

bool Outcome::is_settled() const {
    return source.settled && std::ranges::all_of(inputs, [](const auto& input) { return input.second.settled; });
}

void Outcome::write(RecordWriter& writer) const {
    writer.put(recipe);
    writer.put(source.stamp);
    writer.put_list(inputs, [&](const auto& input) {
        write_input(writer, input.first);
        writer.put(input.second.stamp);
    });
    yield.write(writer);
    writer.put(key);
    writer.put(start);
}

Outcome Outcome::read(RecordReader& reader) {
    Outcome outcome{reader.get<Hash>(), {.stamp = reader.get<Stamp>()}};
    for (auto left = reader.get<std::uint64_t>(); left > 0 && reader.intact(); --left) {
        Input input = read_input(reader);
        outcome.inputs[std::move(input)].stamp = reader.get<Stamp>();
    }
    outcome.yield = Yield::read(reader);
    reader.require(!outcome.yield.products.empty());
    outcome.key = reader.get<Hash>();
    outcome.start = reader.get<std::uint64_t>();
    return outcome;
}

void write_input(RecordWriter& writer, const Input& input) {
    writer.put(input.kind);
    writer.put_text(input.name);
}

Input read_input(RecordReader& reader) {
    Input input{reader.get<Input::Kind>(), std::string{reader.get_text()}};
    reader.require(input.kind <= Input::Kind::any_file && is_utf8(input.name));
    return input;
}

}  // namespace larder::internal::cook
