#include "report/names.h"

#include <algorithm>
#include <map>

#include "report/locations.h"
#include "report/text.h"

namespace steps_sim {
namespace {

constexpr size_t none = std::string::npos;

std::map<uintptr_t, Parameter> last_parameter;  // by the allocation's base

std::string word_at(const std::string& line, size_t at) {
    at = std::min(line.find_first_not_of(' ', at), line.size());
    size_t end = at;
    while (end < line.size() && is_word_character(line[end])) {
        ++end;
    }
    return line.substr(at, end - at);
}

// The x of each cudaMalloc((void**)&x, ...) on the line.
std::vector<std::string> allocated_pointers(const std::string& line) {
    std::vector<std::string> names;
    for (size_t at = line.find("cuda"); at != none; at = line.find("cuda", at + 1)) {
        const std::string function = word_at(line, at);
        const size_t comma = line.find(',', at);
        const size_t ampersand = line.find('&', at);
        if ((contains(function, "Malloc") || function == "cudaHostAlloc") && ampersand < comma) {
            const size_t first = line.find_first_not_of("&( ", ampersand);
            const size_t end = line.find_first_of(",) ", first);
            names.push_back(first < end ? line.substr(first, end - first) : "");
        }
    }
    return names;
}

// Of a line that holds a function's head and goes on with its body, the body.
std::string without_function_head(const std::string& line) {
    const size_t brace = line.find('{');
    const std::string head = line.substr(0, brace);
    const size_t last = head.find_last_not_of(' ');
    const bool is_head = line.find(';', brace) != none && last != none && head[last] == ')' &&
                         !contains(head, " : ") && !contains(head, "=") && !contains(head, ";");
    return is_head ? line.substr(brace + 1) : line;
}

// The variables of `Type<T> a(n), b(n);` and of `float* a = make(n);`, and the members of
// `: a(n), b(n)`. Where such a list goes on in a new line, only its name tells `c_(n)` from a call.
std::vector<std::string> declared_variables(const std::string& line) {
    std::vector<std::string> names;
    int depth = 0;
    char before = '\0';
    for (size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        if (depth == 0 && is_word_character(letter)) {
            const std::string word = word_at(line, at);
            at += word.size() - 1;
            const size_t after = line.find_first_not_of(' ', at + 1);
            const char next = after == none ? '\0' : line[after];
            const bool follows_type =
                before == '>' || before == ',' || before == '*' || before == 'w';
            const size_t start = at + 1 - word.size();
            const bool is_member = (before == ':' && line[start - 1] == ' ') ||
                                   (before == '\0' && (word.back() == '_' || word.find("d_") == 0));
            if (next == '=' || ((follows_type || is_member) && (next == '(' || next == '{'))) {
                names.push_back(word);
            }
            before = word == "return" || word == "new" ? '\0' : 'w';
        } else if (letter != ' ') {
            depth += letter == '(' || letter == '{' ? 1 : letter == ')' || letter == '}' ? -1 : 0;
            before = letter;
        }
    }
    return names;
}

// A line names its buffers only if it made just as many as it has names. A helper that makes them
// all does not, but the line that called the helper may.
std::string name_in_source(const Allocation& allocation) {
    constexpr size_t most_to_compare = 256;
    std::vector<Allocation*> others = live_allocations();
    others.resize(std::min(others.size(), most_to_compare));
    std::vector<CallStack> stacks{allocation.allocated_at};
    for (const Allocation* other : others) {
        stacks.push_back(other->allocated_at);
    }
    prepare_to_locate(stacks);

    const std::vector<Location> frames = learner_frames(allocation.allocated_at);
    std::string name;
    for (size_t depth = 0; depth < std::min<size_t>(frames.size(), 2); ++depth) {
        size_t made = 1;
        size_t position = 0;
        for (const Allocation* other : others) {
            const std::vector<Location> theirs = learner_frames(other->allocated_at);
            if (other->base != allocation.base && depth < theirs.size() &&
                theirs[depth] == frames[depth]) {
                ++made;
                position += other->base < allocation.base ? 1 : 0;
            }
        }
        const std::string line = source_line(frames[depth]);
        const std::vector<std::string> names =
            contains(line, "cudaMalloc") || contains(line, "cudaHostAlloc")
                ? allocated_pointers(line)
                : declared_variables(without_function_head(line));
        const bool takes_pointer = contains(line, "=") && line.find('*') < line.find('=');
        if (names.size() == made && (name.empty() || takes_pointer)) {
            name = names[position];
        }
    }
    return name;
}

}  // namespace

void remember_parameters(const Launch& launch) {
    constexpr size_t most_to_remember = 4096;
    if (last_parameter.size() > most_to_remember) {
        last_parameter.clear();
    }
    // Elements are counted from a buffer's start, so the parameter nearest to that stands for it.
    std::map<uintptr_t, const Parameter*> nearest;
    for (const Parameter& parameter : launch.parameters) {
        if (const Allocation* allocation = nearest_allocation(parameter.pointer)) {
            const Parameter*& chosen = nearest[allocation->base];
            if (chosen == nullptr || parameter.pointer <= chosen->pointer) {
                chosen = &parameter;
            }
        }
    }
    for (const auto& [base, parameter] : nearest) {
        last_parameter[base] = *parameter;
    }
}

std::string name_of(const Allocation& allocation) {
    if (!allocation.name.empty()) {
        return allocation.name;
    }
    std::string name = name_in_source(allocation);
    const auto parameter = last_parameter.find(allocation.base);
    if (name.empty() && parameter != last_parameter.end()) {
        name = parameter->second.name;
    }
    return name.empty() ? "the buffer" : name;
}

size_t element_size_of(const Allocation& allocation) {
    const auto parameter = last_parameter.find(allocation.base);
    return allocation.element_size != 0 || parameter == last_parameter.end()
               ? allocation.element_size
               : parameter->second.pointee_size;
}

std::string index_text(const uint3& index, const dim3& shape) {
    if (shape.z > 1) {
        return text("(", index.x, ", ", index.y, ", ", index.z, ")");
    }
    return shape.y > 1 ? text("(", index.x, ", ", index.y, ")") : text(index.x);
}

std::string shape_text(const dim3& shape) {
    if (shape.z != 1) {
        return text(shape.x, " x ", shape.y, " x ", shape.z);
    }
    return shape.y != 1 ? text(shape.x, " x ", shape.y) : text(shape.x);
}

std::string thread_text(const Launch& launch, uint64_t block_id, unsigned thread_id) {
    if (launch.by_library) {  // it has a thread for each element, or one for all
        return volume(launch.block) == 1
                   ? launch.name
                   : text(launch.name, " (at element ", block_id * launch.block.x + thread_id, ")");
    }
    return text("thread ", index_text(index_within(launch.block, thread_id), launch.block),
                " of block ", index_text(index_within(launch.grid, block_id), launch.grid));
}

}  // namespace steps_sim
