#include "adapters/core/repo/tool_file.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "adapters/core/formats/likely_cause.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/saved_file.h"
#include "adapters/core/repo/templates.h"
#include "base/embedded.h"
#include "base/encoding.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

const Document& document_as(std::string_view format, const File& file) {
  if (format == "yaml") return yaml_of(file);
  if (format == "toml") return toml_of(file);
  return format == "json" ? json_of(file) : ini_of(file);
}

std::vector<ToolFile> named_tool_files(const Repo& repo) {
  using Row = std::vector<std::string_view>;
  static const std::vector<Row> table = embedded_table("adapters/core/repo/tool-files.tsv");
  std::vector<std::pair<const File*, const Row*>> found;
  for (const Row& row : table) {
    for (const File* file : repo.files_named(row[0])) {
      const bool is_in_place = row[1] == "-" || parent_path(file->path()) == (row[1] == "." ? "" : row[1]);
      if (is_in_place && file->is_linted() && !is_template(*file)) found.emplace_back(file, &row);
    }
  }
  std::vector<ToolFile> files(found.size());
  parallel_for(found.size(), [&](std::size_t index) {
    const auto& [file, row] = found[index];
    if ((*row)[2] == "lines") {
      files[index] = ToolFile::of(*file, (*row)[4], find_conflict(*file));
      return;
    }
    files[index] = ToolFile::of(*file, (*row)[4], document_as((*row)[2], *file),
                                (*row)[3] == "rejected" ? RepeatedKeys::rejected : RepeatedKeys::last_wins);
  });
  return files;
}

std::vector<ToolFile> gather_tool_files(const Repo& repo, std::span<const ToolFileLister> listers) {
  std::map<std::string_view, ToolFile> by_path;
  const auto add = [&](ToolFileLister list) {
    for (ToolFile& read : list(repo)) by_path.try_emplace(read.file->path(), std::move(read));
  };
  add(named_tool_files);
  std::ranges::for_each(listers, add);
  std::vector<ToolFile> files;
  files.reserve(by_path.size());
  for (auto& [path, read] : by_path) files.push_back(std::move(read));
  return files;
}

/// git-crypt, transcrypt, Ansible Vault, age and GnuPG leave a file's name as it is.
bool is_encrypted(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr std::array starts{"\0GITCRYPT"sv, "U2FsdGVk"sv, "$ANSIBLE_VAULT"sv, "age-encryption.org"sv,
                              "-----BEGIN "sv};
  return std::ranges::any_of(starts, [&](std::string_view start) { return bytes.starts_with(start); });
}

/// For a file that has no text. It is not at fault if it cannot be opened, or stands in for its content.
ReadProblem problem_of_bytes(const File& file) {
  const std::string bytes = saved_bytes(file).value_or("");
  if (is_encrypted(bytes) || bytes.find('\0') == std::string::npos) {
    return {{file.whole(), "it could not be read"}, Cause::unsupported};
  }
  return {{file.whole(), is_utf16(bytes) ? "it is in UTF-16, and not UTF-8" : "it holds NUL bytes"},
          Cause::syntax};
}

struct GatheredToolFiles {
  explicit GatheredToolFiles(const Repo& /*repo*/) {}

  Once<std::vector<ToolFile>> files;
};

struct EarlierKey {
  Span span;
};

std::string_view cause_name(Cause cause) {
  constexpr std::array names{"syntax", "repeated_key", "template", "unsupported"};
  return names.at(static_cast<std::size_t>(cause));
}

}  // namespace

std::optional<ReadProblem> find_conflict(const File& file) {
  const std::string_view text = file.text();
  const std::size_t end = find_text(text, "\n>>>>>>> ");
  const std::size_t begin = end == std::string_view::npos ? end : text.rfind("<<<<<<< ", end);
  if (begin == std::string_view::npos) return std::nullopt;
  return ReadProblem{{file.span(begin, text.find('\n', begin)), "it holds the markers of a merge conflict"},
                     Cause::syntax};
}

ToolFile ToolFile::of(const File& file, std::string_view tool, const Document& document, RepeatedKeys rule) {
  std::optional<ReadProblem> problem;
  if (document.problem) problem = {*document.problem, document.cause};
  ToolFile read = of(file, tool, std::move(problem));
  if (!read.problem || read.problem->cause != Cause::template_text)
    read.repeated_keys = document.repeated_keys;
  read.rule = rule;
  return read;
}

ToolFile ToolFile::of(const File& file, std::string_view tool, std::optional<ReadProblem> problem) {
  if (problem && problem->cause == Cause::syntax) problem = find_conflict(file).value_or(*problem);
  if (!file.text_if_readable()) {
    problem = problem_of_bytes(file);
  } else if (problem && is_encrypted(file.text())) {
    problem->cause = Cause::unsupported;
  } else if (problem && problem->cause != Cause::unsupported) {
    if (is_template(file) || looks_like_template(problem->diagnostic.span))
      problem->cause = Cause::template_text;
    problem->diagnostic = with_likely_cause(std::move(problem->diagnostic));
  }
  return {.file = &file, .tool = tool, .problem = std::move(problem)};
}

void bind_tool_files(engine::Bindings& bindings, std::span<const ToolFileLister> listers) {
  bindings.extend<Repo>().edge("tool_file", [listers](const Repo& repo) -> const auto& {
    return repo.get<GatheredToolFiles>().files.get([&] { return gather_tool_files(repo, listers); });
  });
  bindings.type<ToolFile>("ToolFile")
      .located([](const ToolFile& read) { return read.file->whole(); })
      .property("tool", &ToolFile::tool)
      .property("rejects_repeated_keys",
                [](const ToolFile& read) { return read.rule == RepeatedKeys::rejected; })
      .edge("source", &ToolFile::file)
      .edge("problem", &ToolFile::problem)
      .edge("repeated_key", &ToolFile::repeated_keys);
  bindings.type<ReadProblem>("ReadProblem")
      .located([](const ReadProblem& problem) { return problem.diagnostic.span; })
      .property("message",
                [](const ReadProblem& problem) -> const auto& { return problem.diagnostic.message; })
      .property("cause", [](const ReadProblem& problem) { return cause_name(problem.cause); });
  bindings.type<RepeatedKey>("RepeatedKey")
      .located(&RepeatedKey::span)
      .property("name", &RepeatedKey::name)
      .property("loses_value", &RepeatedKey::loses_value)
      .edge("earlier", [](const RepeatedKey& key) {
        return key.earlier ? std::optional(EarlierKey{key.earlier}) : std::nullopt;
      });
  bindings.type<EarlierKey>("EarlierKey").located(&EarlierKey::span);
}

}  // namespace seamlint
