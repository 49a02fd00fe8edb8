#include "tiled.hpp"

#include "tiled_cells.hpp"

#include <map>
#include <optional>
#include <string>
#include <utility>

namespace tiled {

namespace {

using larder::DecodeContext;
using larder::Error;
using larder::ErrorCode;
using larder::Need;
using larder::Result;
using larder::sdl::Texture;
using pugi::xml_node;

// The top bits of a global tile id.
constexpr std::uint32_t flipped_x = 1U << 31U;
constexpr std::uint32_t flipped_y = 1U << 30U;
constexpr std::uint32_t transposed = 1U << 29U;
constexpr std::uint32_t id_bits = (1U << 28U) - 1;

struct Tile {
    Need<Texture> image;
    SDL_Rect source{};  ///< Empty for the whole picture.
};

struct Tileset {
    Tile first_of_sheet;
    int columns = 0;  ///< Zero if each tile has a picture of its own.
    int spacing = 0;
    std::uint32_t count = 0;
    SDL_FPoint offset{};
    std::map<std::uint32_t, Tile> pictures;
};

struct TilesetUse {
    Need<Tileset> external;
    std::optional<Tileset> embedded;
};

/// By first global id.
using Tilesets = std::map<std::uint32_t, TilesetUse>;

/// What an object may take from its template.
struct Look {
    std::optional<std::uint32_t> gid;
    std::optional<float> width;
    std::optional<float> height;
    std::optional<float> degrees;
};

struct Template {
    Tilesets tilesets;
    Look look;
};

/// A sprite whose tile is not yet known, because its tileset is still loading.
struct Stamp {
    enum class Kind { cell, object, picture };
    Kind kind = Kind::cell;
    SDL_FPoint at{};  ///< The bottom left of a tile, or the top left of a picture.
    float opacity = 1;
    Look look{};
    Need<Template> base{};
    Need<Texture> picture{};
};

struct MapDraft {
    Map map;
    SDL_FPoint cell{};
    Tilesets tilesets;
    std::vector<Stamp> stamps;
};

// Decoding, on a worker.

Result<xml_node> parse(pugi::xml_document& document, const DecodeContext& file, const std::string& root_name) {
    const pugi::xml_parse_result parsed = document.load_buffer(file.bytes().data(), file.bytes().size());
    if (!parsed) {
        return Error{ErrorCode::invalid_content, parsed.description() + (" at byte " + std::to_string(parsed.offset))};
    }
    if (const xml_node root = document.child(root_name.c_str())) return root;
    return Error{ErrorCode::wrong_format, "not a Tiled " + root_name};
}

Need<Texture> read_image(xml_node owner, DecodeContext& file) {
    const std::string_view source = owner.child("image").attribute("source").value();
    return source.empty() ? Need<Texture>{} : file.need<Texture>(source);
}

Tileset read_tileset(xml_node node, DecodeContext& file) {
    const auto number = [](xml_node from, const char* name) { return from.attribute(name).as_int(); };
    const int margin = number(node, "margin");
    const xml_node offset = node.child("tileoffset");
    Tileset tileset{.first_of_sheet = {read_image(node, file),
                                       {margin, margin, number(node, "tilewidth"), number(node, "tileheight")}},
                    .columns = node.child("image").empty() ? 0 : number(node, "columns"),
                    .spacing = number(node, "spacing"),
                    .count = node.attribute("tilecount").as_uint(),
                    .offset = {offset.attribute("x").as_float(), offset.attribute("y").as_float()},
                    .pictures = {}};
    for (const xml_node tile : node.children("tile")) {
        tileset.pictures[tile.attribute("id").as_uint()] = {
            read_image(tile, file),
            {number(tile, "x"), number(tile, "y"), number(tile, "width"), number(tile, "height")}};
    }
    return tileset;
}

Tilesets read_tilesets(xml_node owner, DecodeContext& file) {
    Tilesets tilesets;
    for (const xml_node node : owner.children("tileset")) {
        TilesetUse& use = tilesets[node.attribute("firstgid").as_uint()];
        if (const pugi::xml_attribute source = node.attribute("source")) {
            use.external = file.need<Tileset>(source.value());
        } else {
            use.embedded = read_tileset(node, file);
        }
    }
    return tilesets;
}

Look read_look(xml_node object) {
    Look look;
    if (const auto gid = object.attribute("gid")) look.gid = gid.as_uint();
    if (const auto width = object.attribute("width")) look.width = width.as_float();
    if (const auto height = object.attribute("height")) look.height = height.as_float();
    if (const auto rotation = object.attribute("rotation")) look.degrees = rotation.as_float();
    return look;
}

void read_objects(xml_node layer, const Stamp& origin, DecodeContext& file, MapDraft& draft) {
    const auto first = std::ssize(draft.stamps);
    for (const xml_node object : layer.children("object")) {
        if (!object.attribute("visible").as_bool(true)) continue;
        Stamp& stamp = draft.stamps.emplace_back(origin);
        stamp.kind = Stamp::Kind::object;
        stamp.at = {origin.at.x + object.attribute("x").as_float(), origin.at.y + object.attribute("y").as_float()};
        stamp.look = read_look(object);
        if (const auto base = object.attribute("template")) stamp.base = file.need<Template>(base.value());
    }
    if (std::string_view{layer.attribute("draworder").value()} == "index") return;
    std::stable_sort(draft.stamps.begin() + first, draft.stamps.end(),
                     [](const Stamp& left, const Stamp& right) { return left.at.y < right.at.y; });
}

/// `block` has the size and place of the cells in `holder`: it is a layer, or a chunk of an infinite one.
Result<void> read_block(xml_node data, xml_node holder, xml_node block, const Stamp& origin, MapDraft& draft) {
    const std::size_t columns = block.attribute("width").as_uint();
    const auto cells = read_cells(data, holder, columns * block.attribute("height").as_uint());
    if (!cells) return cells.error();
    const SDL_FPoint first{block.attribute("x").as_float(), block.attribute("y").as_float()};
    for (std::size_t index = 0; index < cells->size(); ++index) {
        if ((*cells)[index] == 0) continue;
        const std::size_t row = index / columns;
        Stamp& stamp = draft.stamps.emplace_back(origin);
        stamp.at.x += (first.x + static_cast<float>(index % columns)) * draft.cell.x;
        stamp.at.y += (first.y + static_cast<float>(row + 1)) * draft.cell.y;
        stamp.look.gid = (*cells)[index];
    }
    return {};
}

Result<void> read_tiles(xml_node layer, const Stamp& origin, MapDraft& draft) {
    const xml_node data = layer.child("data");
    if (!layer.root().child("map").attribute("infinite").as_bool()) return read_block(data, data, layer, origin, draft);
    for (const xml_node chunk : data.children("chunk")) {
        if (auto read = read_block(data, chunk, chunk, origin, draft); !read) return read;
    }
    return {};
}

Result<void> read_layers(xml_node group, const Stamp& outer, int depth, DecodeContext& file, MapDraft& draft) {
    if (depth > 64) return Error{ErrorCode::limit_exceeded, "groups are nested over 64 deep"};
    for (const xml_node layer : group.children()) {
        if (!layer.attribute("visible").as_bool(true)) continue;
        Stamp origin{.at = {outer.at.x + layer.attribute("offsetx").as_float(),
                            outer.at.y + layer.attribute("offsety").as_float()},
                     .opacity = outer.opacity * layer.attribute("opacity").as_float(1)};
        const std::string_view kind = layer.name();
        Result<void> read;
        if (kind == "layer") read = read_tiles(layer, origin, draft);
        if (kind == "group") read = read_layers(layer, origin, depth + 1, file, draft);
        if (kind == "objectgroup") read_objects(layer, origin, file, draft);
        if (kind == "imagelayer") {
            origin.kind = Stamp::Kind::picture;
            origin.picture = read_image(layer, file);
            draft.stamps.push_back(origin);
        }
        if (!read) return read;
    }
    return {};
}

Result<Tileset> decode_tileset(DecodeContext& file) {
    pugi::xml_document document;
    const Result<xml_node> root = parse(document, file, "tileset");
    if (!root) return root.error();
    return read_tileset(*root, file);
}

Result<Template> decode_template(DecodeContext& file) {
    pugi::xml_document document;
    const Result<xml_node> root = parse(document, file, "template");
    if (!root) return root.error();
    return Template{read_tilesets(*root, file), read_look(root->child("object"))};
}

Result<MapDraft> decode_map(DecodeContext& file) {
    pugi::xml_document document;
    const Result<xml_node> root = parse(document, file, "map");
    if (!root) return root.error();
    const std::string orientation = root->attribute("orientation").value();
    if (orientation != "orthogonal")
        return Error{ErrorCode::unsupported, "the map is " + orientation + ", not orthogonal"};

    MapDraft draft;
    draft.cell = {root->attribute("tilewidth").as_float(), root->attribute("tileheight").as_float()};
    const auto pixels = [&](const char* cells, float each) {
        return static_cast<int>(SDL_min(SDL_max(root->attribute(cells).as_float() * each, 0.F), 1e9F));
    };
    draft.map.width = pixels("width", draft.cell.x);
    draft.map.height = pixels("height", draft.cell.y);
    const std::string colour = root->attribute("backgroundcolor").as_string("#0");
    const auto rgb = SDL_strtoul(colour.c_str() + (colour.starts_with('#') ? 1 : 0), nullptr, 16);
    draft.map.background = {static_cast<Uint8>(rgb >> 16U), static_cast<Uint8>(rgb >> 8U), static_cast<Uint8>(rgb),
                            255};
    draft.tilesets = read_tilesets(*root, file);
    if (auto read = read_layers(*root, {}, 0, file, draft); !read) return read.error();
    return draft;
}

// Finishing, on the owner thread, once every need is ready.

/// The tile at its own size, with its bottom left at the origin. It has no image if a reference on the way is stale.
Sprite natural_sprite(const Tile& tile, SDL_FPoint offset) {
    if (!tile.image) return {};
    const SDL_Rect source = tile.source.w > 0 ? tile.source : SDL_Rect{0, 0, tile.image->width(), tile.image->height()};
    return {.image = tile.image,
            .source = source,
            .area = {offset.x, offset.y, static_cast<float>(source.w), static_cast<float>(source.h)}};
}

Result<Sprite> find_tile(const Tilesets& tilesets, std::uint32_t gid) {
    if (auto use = tilesets.upper_bound(gid); use != tilesets.begin()) {
        --use;
        const Tileset* tileset = use->second.embedded ? &*use->second.embedded : use->second.external.get();
        if (tileset == nullptr) return Sprite{};
        const std::uint32_t id = gid - use->first;
        if (tileset->columns > 0 && id < tileset->count) {
            Tile tile = tileset->first_of_sheet;
            tile.source.x += static_cast<int>(id % tileset->columns * (tile.source.w + tileset->spacing));
            tile.source.y += static_cast<int>(id / tileset->columns * (tile.source.h + tileset->spacing));
            return natural_sprite(tile, tileset->offset);
        }
        if (const auto own = tileset->pictures.find(id); own != tileset->pictures.end()) {
            return natural_sprite(own->second, tileset->offset);
        }
    }
    return Error{ErrorCode::invalid_content, "no tileset has the tile " + std::to_string(gid)};
}

Result<Sprite> place(const Stamp& stamp, const Tilesets& tilesets) {
    if (stamp.kind == Stamp::Kind::picture) return natural_sprite({stamp.picture}, stamp.at);
    const Look base = stamp.base ? stamp.base->look : Look{};
    const std::uint32_t gid = stamp.look.gid.value_or(base.gid.value_or(0));
    if (gid == 0) return Sprite{};  // A shape or a point.
    Result<Sprite> sprite = find_tile(stamp.look.gid ? tilesets : stamp.base->tilesets, gid & id_bits);
    if (!sprite) return sprite;

    SDL_FRect& area = sprite->area;
    area.w = stamp.look.width.value_or(base.width.value_or(area.w));
    area.h = stamp.look.height.value_or(base.height.value_or(area.h));
    area.x += stamp.at.x;
    area.y += stamp.at.y - area.h;
    sprite->pivot = {0, area.h};
    sprite->degrees = stamp.look.degrees.value_or(base.degrees.value_or(0));
    sprite->flip_x = (gid & flipped_x) != 0;
    sprite->flip_y = (gid & flipped_y) != 0;
    if (stamp.kind == Stamp::Kind::cell && (gid & transposed) != 0) {
        // Swapping the axes is a flip and a quarter turn, and the turned tile keeps its bottom left.
        sprite->flip_x = std::exchange(sprite->flip_y, !sprite->flip_x);
        sprite->degrees = 90;
        sprite->pivot = {area.w / 2, area.h / 2};
        area.x += (area.h - area.w) / 2;
        area.y += (area.h - area.w) / 2;
    }
    return sprite;
}

Result<Map> finish_map(MapDraft& draft, larder::FinishContext& frame) {
    for (const Stamp& stamp : draft.stamps) {
        Result<Sprite> sprite = place(stamp, draft.tilesets);
        if (!sprite) return sprite.error();
        sprite->opacity = stamp.opacity;
        if (sprite->image) draft.map.sprites.push_back(std::move(*sprite));
    }
    frame.set_cost(draft.map.sprites.size() * sizeof(Sprite));
    return std::move(draft.map);
}

}  // namespace

void add_loaders(larder::Assets& assets) {
    assets.add_loader<Tileset>("*.tsx", decode_tileset);
    assets.add_loader<Template>("*.tx", decode_template);
    assets.add_loader<Map>("*.tmx", decode_map, finish_map);
}

}  // namespace tiled
