#include "compiler/preprocess.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "compiler/diagnostics.h"
#include "rewriter/architecture.h"
#include "rules/encoding.h"
#include "rules/unsupported.h"

namespace simcc {
namespace {

std::string header_named_in(std::string_view directive) {
    const size_t open = directive.find_first_of("<\"");
    if (open == std::string_view::npos) {
        return "";
    }
    directive.remove_prefix(open + 1);
    return std::string(directive.substr(0, directive.find_first_of(">\"")));
}

bool has_file(const Source& source, const std::string& name) {
    return std::any_of(source.files().begin(), source.files().end(),
                       [&](const SourceFile& file) { return file.name == name; });
}

void reject_runtime_header(const Source& c_file, const std::string& include_folder) {
    for (const SourceFile& file : c_file.files()) {
        if (starts_with(file.name, include_folder + "/cuda_runtime")) {
            fail(file.included_at, "on the simulator, a C file cannot use CUDA's runtime",
                 "rename it to end in .cpp or .cu, or move CUDA's calls to such a file.");
        }
    }
}

}  // namespace

Preprocessor::Preprocessor(const Toolchain& toolchain, const TempDir& scratch, Input input)
    : toolchain_(toolchain), scratch_(scratch), input_(std::move(input)) {
    if (starts_with(input_.path, "@")) {  // a compiler would read its options from there
        input_.path = "./" + input_.path;
    }
}

std::unique_ptr<Source> Preprocessor::run() {
    const Strings input = input_arguments();
    own_files_ = {input_.path};
    std::unique_ptr<Source> host = run_pass(input);
    if (!tests_architecture_ || input_.language != Language::cuda) {
        return host;
    }
    Strings flags = input;
    flags.emplace_back("-D__CUDA_ARCH__=__CUDA_ARCH_LIST__");
    const std::unique_ptr<Source> device = run_pass(flags);
    flags = input;
    for (const SourceFile& file : device->files()) {
        if (file.is_system && file.included_at.line > 0 && !has_file(*host, file.name)) {
            append(flags, {"-include", file.name});
        }
    }
    if (flags != input) {
        host = run_pass(flags);
    }
    return std::make_unique<Source>(merge_passes(*host, *device));
}

Strings Preprocessor::input_arguments() const {
    const std::optional<std::string> text = try_read_file(input_.path);
    if (!text) {
        fail({input_.path}, std::string("cannot read this file: ") + std::strerror(errno));
    }
    require_plain_text(input_.path, *text);
    const std::string safe = defuse_double_bytes(*text);
    if (safe == *text) {
        return {input_.path};
    }
    const std::string copy = scratch_.file("copy/source");
    write_in_place(copy, "#line 1 " + string_literal(input_.path) + "\n" + safe);
    return {"-iquote", fs::path(input_.path).replace_filename("."), copy};
}

std::unique_ptr<Source> Preprocessor::run_pass(const Strings& flags) {
    while (true) {
        Strings command = toolchain_.preprocess_command(input_.language, scratch_.file("absent/"));
        append(command, flags);
        ProcessResult finished = toolchain_.run(command, Output::capture);
        auto source = std::make_unique<Source>(std::move(finished.out));
        if (replace_absent_headers(*source, finished.err)) {
            continue;
        }
        read_own_files(*source);
        if (input_.language == Language::c) {
            reject_runtime_header(*source, toolchain_.include_folder());
        }
        if (!finished.ok()) {
            if (const std::optional<std::string> header = undecodable_header(finished.err)) {
                require_plain_text(*header, try_read_file(*header).value_or(""));
            }
            throw ToolFailed{finished.err};
        }
        warnings_ += finished.err;
        return source;
    }
}

void Preprocessor::read_own_files(const Source& source) {
    for (const SourceFile& file : source.files()) {
        const std::optional<std::string> text =
            file.is_system ? std::nullopt : try_read_file(file.name);
        if (!text || starts_with(file.name, scratch_.file(""))) {
            continue;
        }
        tests_architecture_ |= find_word(*text, "__CUDA_ARCH__") != std::string::npos;
        if (std::find(own_files_.begin(), own_files_.end(), file.name) != own_files_.end()) {
            continue;
        }
        own_files_.push_back(file.name);
        require_plain_text(file.name, *text);
        const std::string safe = defuse_double_bytes(*text);
        if (safe != *text) {
            const auto at = std::mismatch(text->begin(), text->end(), safe.begin()).first;
            fail({file.name, static_cast<int>(std::count(text->begin(), at, '\n')) + 1},
                 "a character in this line is saved in an old encoding (GBK, Big5 or Shift JIS), "
                 "and the compiler reads half of it as a backslash",
                 "save this file as UTF-8.");
        }
    }
}

bool Preprocessor::replace_absent_header(const Location& included_at, std::string header) {
    const std::optional<std::string> feature = feature_of_header(header);
    const auto is_same = [&](const AbsentHeader& absent) { return absent.name == header; };
    if (!feature || contains(header, "..") || ends_with(header, "/") ||
        std::any_of(absent_.begin(), absent_.end(), is_same)) {
        return false;
    }
    write_in_place(scratch_.file("absent/" + header), "");
    absent_.push_back({std::move(header), *feature, included_at});
    return true;
}

bool Preprocessor::replace_absent_headers(const Source& source, const std::string& messages) {
    bool replaced = false;
    // Where the toolkit is installed in /usr/include, the compiler finds its headers.
    for (const SourceFile& file : source.files()) {
        if (file.included_at.line > 0 && !starts_with(file.name, toolchain_.include_folder())) {
            const std::string header = header_named_in(source_line(file.included_at));
            replaced |= replace_absent_header(file.included_at, header);
        }
    }
    if (const std::optional<Mention> missing = missing_header(messages)) {
        replaced |= replace_absent_header(missing->where, missing->name);
    }
    return replaced;
}

}  // namespace simcc
