#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Values, texts and lists in a row, as caches keep them. Whoever stores the bytes checks them for damage.
namespace larder::internal {

class RecordWriter {
public:
    template <class Value>
        requires std::has_unique_object_representations_v<Value>
    void put(const Value& value) {
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    void put_flag(bool flag) { put(static_cast<std::uint8_t>(flag)); }
    void put_count(std::uint64_t count) { put(count); }
    void put_text(std::string_view text) {
        put_count(text.size());
        bytes_ += text;
    }
    template <class List, class Write>
    void put_list(const List& list, Write write) {
        put_count(list.size());
        for (const auto& item : list) write(item);
    }

    const std::string& bytes() const noexcept { return bytes_; }
    std::string take() && { return std::move(bytes_); }

private:
    std::string bytes_;
};

/// Gives zeros once anything has been wrong.
class RecordReader {
public:
    explicit RecordReader(std::string_view bytes) : rest_(bytes) {}

    bool intact() const { return intact_; }
    void require(bool condition) { intact_ = intact_ && condition; }

    template <class Value>
    Value get() {
        Value value{};
        const std::string_view bytes = take(sizeof value);
        if (intact_) std::memcpy(static_cast<void*>(&value), bytes.data(), bytes.size());
        return value;
    }
    bool get_flag() { return get<std::uint8_t>() != 0; }
    std::string_view get_text() { return take(get<std::uint64_t>()); }
    template <class Read>
    auto get_list(std::uint64_t count, Read read) {
        std::vector<decltype(read())> list;
        for (; count > 0 && intact_; --count) list.push_back(read());
        return list;
    }
    template <class Read>
    auto get_list(Read read) {
        return get_list(get<std::uint64_t>(), read);
    }

private:
    std::string_view take(std::uint64_t size) {
        require(size <= rest_.size());
        const std::string_view taken = rest_.substr(0, intact_ ? static_cast<std::size_t>(size) : 0);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
    bool intact_ = true;
};

}  // namespace larder::internal
