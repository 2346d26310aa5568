#include "cli/driver/query.h"

#include <deque>
#include <unordered_set>

#include "adapters/catalog/catalog.h"
#include "adapters/core/repo/entry_points.h"
#include "base/disk.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "cli/driver/files.h"
#include "cli/driver/progress.h"
#include "cli/driver/rows.h"
#include "cli/driver/semver/pairing.h"

namespace seamlint::driver {
namespace {

struct QueryText {
  std::unique_ptr<const Source> query;
  /// Null if there are none.
  std::unique_ptr<const Source> fragments;

  bool is_lint() const { return contains(query->text(), "@lint"); }
};

std::unique_ptr<const Source> copy_of(const QueryFile* file) {
  return file == nullptr ? nullptr
                         : std::make_unique<TextSource>(file->source().path(), std::string(file->text()));
}

QueryText read_query(const std::string& name, const LintLibrary& library) {
  if (name == "-") return {std::make_unique<TextSource>("<stdin>", read_input())};
  const std::filesystem::path path = name;
  if (const LintFile* lint = library.find(name); lint != nullptr && !exists(path)) {
    return {copy_of(lint->file), copy_of(lint->fragments)};
  }
  if (trim(name).starts_with('{'))
    throw Error("the query goes in a file", "or pipe it to `seamlint query -`");
  if (!exists(path) && !path.has_extension() && contains(name, "/") && path.is_relative()) {
    throw Error(fmt::format("there is no lint or file `{}`", name), library.suggest(name));
  }
  return {std::make_unique<TextSource>(name, read_file(path)),
          read_inside(absolute(path).parent_path(), std::string(fragments_file_name))};
}

engine::Variables read_variables(const std::vector<std::string>& arguments) {
  engine::Variables variables;
  for (const std::string& argument : arguments) {
    if (!contains(argument, "=")) {
      throw Error(fmt::format("`--arg {}` is not `NAME=JSON`", argument),
                  R"(a string needs quotes: --arg 'name="shop"')");
    }
    variables[std::string(before(argument, "="))] = after(argument, "=");
  }
  return variables;
}

/// The repositories of one query, and what its entry points give.
class Subjects {
 public:
  explicit Subjects(const std::vector<ProjectOptions>& repositories) {
    for (ProjectOptions options : repositories) {
      options.checks_lints = false;
      projects_.emplace_back(options);
    }
  }

  const LintLibrary& library() const { return projects_.front().library(); }

  const EntryPoints& open(const QueryRequest& request) {
    for (const Project& project : projects_) {
      const Repo& current = request.tree.open(project);
      roots_.repos.push_back(&current);
      if (request.baseline.empty()) continue;
      const Pairing& pairing =
          pairings_.emplace_back(pair_packages(project, current, {.baseline = request.baseline}));
      Diff& diff = diffs_.emplace_back(Diff{pairing.baseline, &current});
      for (const Comparison& comparison : pairing.comparisons) diff.packages.push_back(comparison.pair.get());
      if (diff.baseline == nullptr) throw Error("a query's baseline is a revision, a folder or an archive");
      roots_.diffs.push_back(&diff);
    }
    return roots_;
  }

  void print_notices() const {
    for (const Repo* repo : roots_.repos) {
      for (const Remark& notice : notices_of(*repo))
        print_error(fmt::format("notice: {}\n", printable(notice.text())));
    }
  }

 private:
  std::deque<Project> projects_;
  std::deque<Pairing> pairings_;
  std::deque<Diff> diffs_;
  EntryPoints roots_;
};

/// Unlike a plain query, a lint may have several operations.
void explain_operations(const Source& source, const engine::SharedFragments& fragments,
                        const engine::Variables& options, Subjects& subjects, const QueryRequest& request) {
  const engine::Lint lint(product_graph(), source.path(), source, fragments);
  lint.check_options(options);
  engine::Session session(product_graph(), subjects.open(request));
  print_out(lint.explain(session, options));
}

void run_query(const Source& source, const engine::SharedFragments& fragments,
               const engine::Variables& variables, Subjects& subjects, const QueryRequest& request) {
  const engine::Query compiled(product_graph(), source, variables, fragments);
  engine::Session session(product_graph(), subjects.open(request));
  const std::size_t limit = request.limit.value_or(SIZE_MAX);
  if (request.explains) {
    std::size_t count = 0;
    return print_out(compiled.explain(session, [&](auto /*row*/) { return ++count < limit; }));
  }

  RowPrinter printer(request.format, compiled.columns());
  if (limit > 0) {
    std::unordered_set<std::string> seen;
    compiled.run(session, [&](std::span<const engine::Value> row) {
      if (request.is_distinct && !seen.insert(engine::Value::list(row).json()).second) return true;
      printer.add(row);
      return printer.count() < limit;
    });
  }
  printer.finish();
  if (printer.count() == 0 && request.baseline.empty() && contains(source.text(), "Diff")) {
    print_error("notice: `Diff` is empty without `--baseline`\n");
  }
}

}  // namespace

void query(const std::vector<ProjectOptions>& repositories, const QueryRequest& request) {
  Subjects subjects(repositories);
  const QueryText text = read_query(request.source, subjects.library());
  const engine::Variables variables = read_variables(request.arguments);
  std::vector<engine::syntax::Fragment> beside;
  if (text.fragments != nullptr) beside = engine::parse_fragments(*text.fragments);
  const engine::SharedFragments fragments{beside, subjects.library().fragment_groups()};
  show_progress("running the query");
  if (request.explains && text.is_lint()) {
    explain_operations(*text.query, fragments, variables, subjects, request);
  } else {
    run_query(*text.query, fragments, variables, subjects, request);
  }
  flush_out();
  subjects.print_notices();
}

}  // namespace seamlint::driver
