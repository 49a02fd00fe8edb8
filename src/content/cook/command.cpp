#include "content/cook/command.hpp"

#include "content/cook/depfile.hpp"
#include "core/address_parts.hpp"
#include "core/platform/programs.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <sstream>

namespace larder::internal::cook {
namespace {

constexpr std::array<std::string_view, 4> placeholders{"{in}", "{out}", "{depfile}", "{platform}"};
constexpr std::uint64_t max_depfile_size = 16U << 20U;

bool mentions(const std::vector<std::string>& run, std::string_view placeholder) {
    return std::any_of(run.begin() + 1, run.end(),
                       [&](const std::string& argument) { return argument.find(placeholder) != std::string::npos; });
}

/// In one pass, so that a file named "{out}" stays itself.
std::string fill_placeholders(std::string_view argument, const std::array<std::string, 4>& values) {
    std::string filled;
    while (!argument.empty()) {
        const auto found = std::ranges::find_if(placeholders, [&](auto name) { return argument.starts_with(name); });
        const bool plain = found == placeholders.end();
        filled += plain ? argument.substr(0, 1) : values[static_cast<std::size_t>(found - placeholders.begin())];
        argument.remove_prefix(plain ? 1 : found->size());
    }
    return filled;
}

/// The start and the end of what a program prints, where the first error and the verdict are.
class Transcript {
public:
    void add(std::string_view text) {
        const std::string_view first = text.substr(0, kept - head_.size());
        head_ += first;
        tail_ += text.substr(first.size());
        if (tail_.size() <= kept) return;
        tail_.erase(0, tail_.size() - kept);
        has_gap_ = true;
    }

    /// On one line, as every message is.
    std::string quoted() const {
        std::string text;
        std::istringstream lines{head_ + (has_gap_ ? "\n...\n" : "") + tail_};
        for (std::string line; std::getline(lines, line);) {
            line.erase(line.find_last_not_of(" \t\r") + 1);
            if (!line.empty()) text.append(text.empty() ? "; it said: " : " | ").append(printable(line));
        }
        return text;
    }

private:
    static constexpr std::size_t kept = 2048;

    std::string head_;
    std::string tail_;
    bool has_gap_ = false;
};

/// One run of a command, in a scratch folder of its own.
class CommandRun {
public:
    CommandRun(const Table& table, Work& work, InputFiles& files, Scratch scratch)
        : table_(table), work_(work), files_(files), scratch_(std::move(scratch)) {}

    Result<Cooked> run(const std::string& program, const std::string& source_path) {
        if (auto created = create_folders(join_path(scratch_.path(), "out")); !created) return created.error();
        if (const Result<FileStatus> status = file_status(scratch_.path())) started_ns_ = status->changed_ns;
        // Tools choose what to write by the extension.
        std::string name{file_name_of(work_.address)};
        if (!table_.format.empty())
            name = name.substr(0, name.size() - extension_of(name).size()) + '.' + table_.format;
        const std::string out = join_path(scratch_.path(), "out/" + name);
        const std::string depfile = join_path(scratch_.path(), "depfile");
        source_ = from_content(source_path);
        // A name must not be taken for an option, or for a file of options.
        const std::string in = source_.find_first_of("-@+") == 0 ? "./" + source_ : source_;

        std::vector<std::string> arguments{program};
        for (const std::string& argument : std::span{table_.run}.subspan(1)) {
            arguments.push_back(fill_placeholders(argument, {in, out, depfile, std::string{work_.platform}}));
            note_named_file(argument, arguments.back());
        }
        if (auto ran = execute(program, std::move(arguments)); !ran) return ran.error();
        Result<Bytes> bytes = read_written(out, "{out}", max_cooked_size);
        if (!bytes) return bytes.error();
        if (bytes->empty() && !work_.source.empty()) return refuse(ErrorCode::loader_failed, "it left {out} empty");
        if (has_depfile(table_)) {
            if (auto noted = note_depfile(depfile); !noted) return noted.error();
        }
        return Cooked{*std::move(bytes), table_.format};
    }

    /// Whether a file that it read may have been saved while it ran, so that the product may be of neither version.
    bool saw_a_change() const { return saw_a_change_; }

private:
    Error refuse(ErrorCode code, const std::string& what) const { return {code, what + transcript_.quoted()}; }

    /// Relative wherever it can be, so that no key depends on where the content lies.
    std::string from_content(const std::string& path) const {
        const std::filesystem::path native = to_native(path);
        if (native.is_relative()) return path;
        std::error_code failure;
        const std::filesystem::path folder = to_native(files_.folder());
        std::filesystem::path relative = native.lexically_relative(folder);
        if (relative.empty() || *relative.begin() == "..")
            relative = std::filesystem::relative(native, folder, failure);
        return relative.empty() ? path : to_utf8(relative);
    }

    /// An argument that names a file, such as an interpreter's script, is an input even with no depfile.
    void note_named_file(const std::string& written, const std::string& filled) {
        if (written == "{in}" || written.find("{out}") != std::string::npos ||
            written.find("{depfile}") != std::string::npos) {
            return;
        }
        const std::size_t value = filled.starts_with('@') ? 1 : filled.starts_with('-') ? filled.find('=') + 1 : 0;
        const Input input{Input::Kind::any_file, from_content(filled.substr(value))};
        if (!input.name.starts_with('-')) work_.read.try_emplace(input, files_.answer(input));
    }

    Result<void> execute(const std::string& program, std::vector<std::string> arguments) {
        const auto start = std::chrono::steady_clock::now();
        const Result<ProgramEnd> end = run_program(
            {program, std::move(arguments), files_.folder(), [this](std::string_view text) { transcript_.add(text); },
             [&] { return work_.is_cancelled() || std::chrono::steady_clock::now() - start > table_.timeout; }});
        if (!end) return end.error();
        if (work_.is_cancelled()) return Error{ErrorCode::cancelled};
        std::ostringstream what;
        what.imbue(std::locale::classic());
        if (end->way == ProgramEnd::Way::stopped) {
            what << "it was stopped after " << table_.timeout.count() << " s, the table's timeout";
            return refuse(ErrorCode::limit_exceeded, what.str());
        }
        if (end->way == ProgramEnd::Way::exited && end->code == 0) return {};
        if (end->way == ProgramEnd::Way::exited) {
            what << "it failed with exit code " << end->code;
        } else {
            what << (end->code < 256 ? "it was ended by signal " : "it crashed with code 0x")
                 << (end->code < 256 ? std::dec : std::hex) << end->code;
        }
        return refuse(ErrorCode::loader_failed, what.str());
    }

    Result<Bytes> read_written(const std::string& path, const std::string& placeholder, std::uint64_t limit) const {
        const Result<FileStatus> status = file_status(path);
        if (!status || status->kind != FileKind::regular) {
            return refuse(ErrorCode::loader_failed, "it wrote no file at " + placeholder);
        }
        if (status->size > limit) {
            return Error{ErrorCode::limit_exceeded, "it wrote over " + format_size(limit) + " to " + placeholder};
        }
        return read_file(path, std::pmr::new_delete_resource());
    }

    Result<void> note_depfile(const std::string& path) {
        const Result<Bytes> text = read_written(path, "{depfile}", max_depfile_size);
        const Result<std::vector<std::string>> names = text ? parse_depfile(text->text()) : text.error();
        if (!names) return names.error();
        for (const std::string& name : *names) {
            const Input input{Input::Kind::any_file, from_content(name)};
            if (input.name == source_ || work_.read.contains(input)) continue;
            work_.read[input] = files_.answer(input);
            const std::optional<FoundFile> file = files_.find(input);
            if (!file && work_.warnings.empty()) {
                work_.warnings.push_back("its command's depfile names \"" + input.name +
                                         "\", which is no file, so a change may be missed; write a space as \"\\ \"");
            }
            saw_a_change_ = saw_a_change_ || (file && file->status.changed_ns >= started_ns_);
        }
        return {};
    }

    const Table& table_;
    Work& work_;
    InputFiles& files_;
    Scratch scratch_;
    std::string source_;
    std::int64_t started_ns_ = 0;
    Transcript transcript_;
    bool saw_a_change_ = false;
};

}  // namespace

std::string check_command(const std::vector<std::string>& run) {
    if (run.empty() || run[0].empty()) return "run must start with a program";
    for (const std::string& argument : run) {
        if (argument.find('\0') != std::string::npos) return "an argument holds a zero byte";
        // Other braces belong to the program's own language, but a near miss is surely a slip.
        for (const auto& [slip, meant] :
             {std::pair{"{input}", "{in}"}, {"{output}", "{out}"}, {"{dep}", "{depfile}"}}) {
            if (argument.find(slip) != std::string::npos) return std::string{"write "} + meant + " in place of " + slip;
        }
    }
    if (mentions(run, "{out}")) return {};
    return run.size() == 1 && run[0].find(' ') != std::string::npos
               ? "there is no shell, so give run each argument as a string of its own"
               : "run must give its program {out}, the file to write";
}

bool has_depfile(const Table& table) {
    return !table.run.empty() && mentions(table.run, "{depfile}");
}

Result<Cooked> run_command(const Table& table, const std::string& program, const std::string& source_path, Work& work,
                           InputFiles& files, LocalCache& cache) {
    // A depfile names its files too late to hash them first. So if one is that new, the command runs once more.
    constexpr int most_runs = 3;
    for (int runs = 0; runs < most_runs; ++runs) {
        Result<Scratch> scratch = cache.scratch();
        if (!scratch) return scratch.error();
        CommandRun command{table, work, files, *std::move(scratch)};
        Result<Cooked> cooked = command.run(program, source_path);
        if (!cooked) return cooked;
        if (files.answer({Input::Kind::any_file, source_path}).state != hash_of(work.source.text())) {
            return Error{ErrorCode::io, "the file changed while the command ran; a command must not write to {in}"};
        }
        bool changed = command.saw_a_change();
        for (auto& [input, answer] : work.read) {
            const Answer now = files.answer(input);
            changed = std::exchange(answer, now).state != now.state || changed;
        }
        if (!changed) return cooked;
    }
    return Error{ErrorCode::io, "the files that the command reads keep changing while it runs"};
}

}  // namespace larder::internal::cook
