#include "content/cook/trail.hpp"

#include <algorithm>

namespace larder::internal::cook {
namespace {

constexpr unsigned max_trail_steps = 8;

}  // namespace

std::optional<EntryHead> Trail::follow(const Get& get, InputFiles& files) {
    const auto is_barred = [this](const Input& input) { return input.kind == Input::Kind::any_file && !for_command_; };
    while (true) {
        std::optional<EntryHead> head = get(key_);
        if (!head || head->next.empty()) return head;
        if (steps_ == max_trail_steps || std::ranges::any_of(head->next, is_barred)) return {};
        Answers next;
        for (const Input& input : head->next) next[input] = files.answer(input);
        step(next);
    }
}

Result<std::uint64_t> Trail::extend(const Put& put, const Answers& read, const Yield& yield,
                                    std::span<const Bytes> products) {
    const auto has_changed = [this](const auto& input) {
        const auto seen = answers_.find(input.first);
        return seen != answers_.end() && seen->second.state != input.second.state;
    };
    if (steps_ == max_trail_steps || std::ranges::any_of(read, has_changed)) *this = {first_key_, for_command_};

    Answers fresh;
    EntryHead way;
    for (const auto& [input, answer] : read) {
        if (answers_.contains(input)) continue;
        fresh[input] = answer;
        way.next.push_back(input);
    }
    if (!fresh.empty()) {
        if (auto stored = put(key_, way.serialize(key_), {}); !stored) return stored.error();
        step(fresh);
    }
    const std::string head = EntryHead{.yield = yield}.serialize(key_);
    if (auto stored = put(key_, head, products); !stored) return stored.error();
    return std::uint64_t{head.size()};
}

void Trail::step(const Answers& answers) {
    RecordWriter key;
    key.put(key_);
    for (const auto& [input, answer] : answers) {
        write_input(key, input);
        key.put(answer.state);
        answers_[input] = answer;
    }
    key_ = hash_of(key.bytes());
    ++steps_;
}

}  // namespace larder::internal::cook
