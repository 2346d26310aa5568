#include "adapters/sources/docker/dockerfile.h"

#include <algorithm>
#include <utility>

#include "adapters/core/formats/document.h"
#include "adapters/core/formats/likely_cause.h"
#include "adapters/core/repo/templates.h"
#include "adapters/sources/docker/reference.h"
#include "adapters/sources/docker/words.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::docker {
namespace {

/// Stages are evaluated through their ancestors, so this bounds the depth of the stack.
constexpr std::size_t max_stages = 500;
/// What an instruction finds in the image depends on all before it.
constexpr std::size_t max_instructions = 10'000;

bool is_keyword(std::string_view word) {
  return is_one_of(word, {"ADD", "ARG", "CMD", "COPY", "ENTRYPOINT", "ENV", "EXPOSE", "FROM", "HEALTHCHECK",
                          "LABEL", "MAINTAINER", "RUN", "SHELL", "STOPSIGNAL", "USER", "VOLUME", "WORKDIR"});
}

/// Whether the value of `# syntax=` names Docker's own front end.
bool is_usual_syntax(std::string_view value) {
  const ImageReference front_end = parse_reference(before(value, " "));
  return without_suffix(front_end.name, "-upstream").ends_with("docker/dockerfile");
}

std::optional<std::vector<std::string>> parse_string_list(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  const TextSource source("", std::string(text));
  const Document document = parse_json(source);
  if (document.problem || !document.root().is_list()) return std::nullopt;
  std::vector<std::string> list;
  for (const Node& item : document.root().items()) {
    if (item.kind != Node::Kind::string) return std::nullopt;
    list.push_back(mark_placeholders(item.text));
  }
  return list;
}

class Parser {
 public:
  explicit Parser(const File& file) : file_(file), lines_(split_lines(file.text())) { result_.file = &file; }

  /// Throws `ReadProblem` where BuildKit would refuse the file. Nothing if another front end reads it.
  std::optional<Dockerfile> parse() {
    if (!read_directives()) return std::nullopt;
    for (std::size_t count = 0; skip_comments(); ++count) {
      Instruction instruction = read_instruction();
      if (count == max_instructions) {
        fail(instruction.span, fmt::format("it has over {} instructions", max_instructions),
             Cause::unsupported);
      }
      add(std::move(instruction));
    }
    if (result_.stages.empty()) fail(file_.whole(), "it has no `FROM`");
    return std::move(result_);
  }

 private:
  [[noreturn]] static void fail(Span span, std::string_view message, Cause cause = Cause::syntax) {
    throw ReadProblem{{.span = span, .message = std::string(message)}, cause};
  }

  bool read_directives() {
    // Below a `#!` line only `syntax` counts.
    const bool is_script = file_.text().starts_with("#!");
    for (next_ = is_script ? 1 : 0; next_ < lines_.size() && trim(lines_[next_]).starts_with('#'); ++next_) {
      const std::string_view line = trim(lines_[next_]).substr(1);
      const std::string name = to_lower(trim(before(line, "=")));
      const std::string_view value = trim(after(line, "="));
      if (value.empty() || !is_one_of(name, {"check", "escape", "syntax"})) break;
      if (name == "escape" && value == "`" && !is_script) result_.escape = '`';
      if (name == "syntax" && !is_usual_syntax(value)) return false;
    }
    return true;
  }

  /// Passes blank lines too. False at the end of the file.
  bool skip_comments() {
    for (; next_ < lines_.size(); ++next_) {
      const std::string_view line = trim(lines_[next_]);
      if (!line.empty() && line.front() != '#') return true;
    }
    return false;
  }

  std::string read_logical_line() {
    std::string joined;
    do {
      const std::string_view line = lines_[next_++];
      const std::size_t last = line.find_last_not_of(" \t");
      const bool continues = line[last] == result_.escape && (last == 0 || line[last - 1] != result_.escape);
      joined += continues ? line.substr(0, last) : line;
      if (!continues) break;
    } while (skip_comments());
    return joined;
  }

  Instruction read_instruction() {
    Instruction instruction{.span = file_.span_of(trim(lines_[next_]))};
    const std::string line = read_logical_line();
    std::string_view rest = line;
    instruction.keyword = to_upper(take_word(rest, result_.escape));
    if (instruction.keyword == "ONBUILD") {
      instruction.is_onbuild = true;
      instruction.keyword = to_upper(take_word(rest, result_.escape));
    }
    if (!is_keyword(instruction.keyword)) {
      fail(instruction.span, fmt::format("`{}` is no instruction", first_code_points(trim(line), 40)));
    }
    while (rest.starts_with("--")) {
      const std::string flag = unquoted(take_word(rest, result_.escape).substr(2), result_.escape);
      if (flag.empty()) break;
      instruction.flags.push_back({std::string(before(flag, "=")), std::string(after(flag, "="))});
    }
    instruction.text = mark_placeholders(rest);
    instruction.list = parse_string_list(rest);
    if (!instruction.list && is_one_of(instruction.keyword, {"ADD", "COPY", "RUN"})) {
      read_heredocs(instruction);
    }
    return instruction;
  }

  /// The line belongs to a shell, so `# escape=` does not apply to it.
  void read_heredocs(Instruction& instruction) {
    if (!contains(instruction.text, "<<")) return;
    for (std::string_view rest = instruction.text; !rest.empty();) {
      const std::string_view first = take_word(rest, '\\');
      std::string_view word = first;
      while (!word.empty() && is_digit(word.front())) word.remove_prefix(1);
      if (!word.starts_with("<<")) continue;
      const bool strips_tabs = word.starts_with("<<-");
      word.remove_prefix(strips_tabs ? 3 : 2);
      if (word.empty()) word = take_word(rest, '\\');
      // `<<<` and the shift in `$((1 << 2))` open none.
      if (word.empty() || word.find_first_of("<)") != std::string_view::npos) continue;
      Heredoc heredoc{.opener = std::string(first.begin(), word.end()), .name = unquoted(word, '\\')};
      heredoc.body = read_heredoc_body(heredoc.name, strips_tabs, instruction.span);
      instruction.heredocs.push_back(std::move(heredoc));
    }
  }

  std::string read_heredoc_body(const std::string& name, bool strips_tabs, Span opener) {
    std::string body;
    while (next_ < lines_.size()) {
      std::string_view line = lines_[next_++];
      while (strips_tabs && line.starts_with('\t')) line.remove_prefix(1);
      if (line == name) return body;
      body.append(line).push_back('\n');
    }
    fail(opener, fmt::format("the here-document `{}` does not end", name));
  }

  void add(Instruction instruction) {
    if (instruction.keyword == "FROM") return add_stage(std::move(instruction));
    if (instruction.keyword == "ARG") {
      add_declarations(instruction, result_.escape, result_.arguments);
    } else if (result_.stages.empty()) {
      fail(instruction.span, fmt::format("`{}` comes before the first `FROM`", instruction.keyword));
    }
    (result_.stages.empty() ? result_.preamble : result_.stages.back().instructions)
        .push_back(std::move(instruction));
  }

  void add_stage(Instruction from) {
    if (from.is_onbuild) fail(from.span, "`FROM` cannot follow `ONBUILD`");
    const std::vector<std::string_view> words = raw_words(from.text, result_.escape);
    const bool is_named = words.size() == 3 && equals_ignoring_case(words[1], "as");
    if (words.size() != 1 && !is_named) fail(from.span, "`FROM` takes an image, and then at most `AS name`");
    if (result_.stages.size() == max_stages) {
      fail(from.span, fmt::format("it has over {} stages", max_stages), Cause::unsupported);
    }
    StageText stage{.base = std::string(words[0]), .name = is_named ? to_lower(words[2]) : ""};
    stage.from = std::move(from);
    result_.stages.push_back(std::move(stage));
  }

  const File& file_;
  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
  Dockerfile result_;
};

struct ParsedFile {
  explicit ParsedFile(const File& file) {
    if (!file.is_linted() || !file.is_readable()) return;
    try {
      if (!is_template(file)) dockerfile = Parser(file).parse();
    } catch (const ReadProblem& met) {
      problem = met;
      file.repo().notice(
          with_likely_cause({met.diagnostic.span, "could not be read: " + met.diagnostic.message}));
      return;
    }
    if (dockerfile) {
      file.repo().checked("Dockerfile", file.path());
    } else {
      file.repo().left_out("Dockerfile template", file.path());
    }
  }

  std::optional<Dockerfile> dockerfile;
  std::optional<ReadProblem> problem;
};

}  // namespace

std::string_view mount_field(const Flag& mount, std::initializer_list<std::string_view> names) {
  std::string_view value;
  for (const std::string_view part : split(mount.value, ',')) {
    if (is_one_of(to_lower(before(part, "=")), names)) value = after(part, "=");
  }
  return value;
}

const std::string* Instruction::flag(std::string_view name) const {
  const auto found = std::ranges::find(flags, name, &Flag::name);
  return found == flags.end() ? nullptr : &found->value;
}

bool Instruction::has_switch(std::string_view name) const {
  const std::string* value = flag(name);
  return value != nullptr && !equals_ignoring_case(*value, "false");
}

void add_declarations(const Instruction& instruction, char escape, std::vector<Declaration>& declarations) {
  for (const std::string_view word : raw_words(instruction.text, escape)) {
    declarations.push_back({instruction.span, unquoted(before(word, "="), escape)});
  }
}

const std::optional<ReadProblem>& problem_of(const File& file) { return file.get<ParsedFile>().problem; }

bool has_dockerfile_name(std::string_view path) {
  const std::string_view name = file_name(path);
  if (name.starts_with("Dockerfile.")) return !is_one_of(extension(name), {".dockerignore", ".md", ".txt"});
  return is_one_of(name, {"Dockerfile", "dockerfile", "Containerfile"}) || name.ends_with(".Dockerfile") ||
         name.ends_with(".dockerfile");
}

const Dockerfile* dockerfile_of(const File& file) {
  const std::optional<Dockerfile>& parsed = file.get<ParsedFile>().dockerfile;
  return parsed ? &*parsed : nullptr;
}

std::vector<const Dockerfile*> dockerfiles_in(const Repo& repo) {
  std::vector<const File*> files;
  for (const File* file : repo.files()) {
    if (has_dockerfile_name(file->path())) files.push_back(file);
  }
  std::vector<const Dockerfile*> dockerfiles(files.size());
  parallel_for(files.size(), [&](std::size_t index) { dockerfiles[index] = dockerfile_of(*files[index]); });
  std::erase(dockerfiles, nullptr);
  return dockerfiles;
}

}  // namespace seamlint::docker
