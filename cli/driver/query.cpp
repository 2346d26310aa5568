#include "cli/driver/query.h"

#include <unordered_set>

#include "adapters/catalog/catalog.h"
#include "adapters/core/repo/entry_points.h"
#include "base/disk.h"
#include "base/lists.h"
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

ProjectOptions without_lint_checks(ProjectOptions options) {
  options.broken_lints = BrokenLints::unnoticed;
  return options;
}

/// Calls `use` with a session over one repository, and then prints the notices.
void in_session(const Project& project, const QueryRequest& request, std::string_view name,
                const std::function<void(engine::Session&)>& use) {
  const Repo& current = request.tree.open(project.workspace());
  EntryPoints roots{.repos = {&current}};
  Pairing pairing;
  Diff diff{nullptr, &current};
  if (!request.baseline.empty()) {
    pairing = pair_packages(project, current, {.baseline = request.baseline});
    diff.baseline = pairing.baseline;
    for (const Comparison& comparison : pairing.comparisons) diff.packages.push_back(comparison.pair.get());
    if (diff.baseline == nullptr) throw Error("a query's baseline is a revision, a folder or an archive");
    roots.diffs.push_back(&diff);
  }
  engine::Session session(product_graph(), roots);
  use(session);
  flush_out();
  for (const Remark& notice : notices_of(current))
    print_error(
        fmt::format("notice: {}{}{}\n", printable(name), name.empty() ? "" : ": ", printable(notice.text())));
}

/// One query, and the rows that it has printed.
class QueryRun {
 public:
  QueryRun(const LintLibrary& library, const QueryRequest& request, bool names_repositories)
      : request_(request),
        text_(read_query(request.source, library)),
        beside_(text_.fragments != nullptr ? engine::parse_fragments(*text_.fragments)
                                           : std::vector<engine::syntax::Fragment>()),
        query_(product_graph(), *text_.query, read_variables(request.arguments),
               {beside_, library.fragment_groups()}) {
    std::vector<engine::Column> columns;
    if (names_repositories) {
      if (has_item(query_.columns(), "repository", &engine::Column::name))
        throw Error("the query has an output `repository`, and `--repos` adds one",
                    "give yours another name");
      columns.push_back({"repository"});
    }
    add_all(columns, query_.columns());
    if (!request.explains) printer_.emplace(request.format, columns);
  }

  /// An outside adapter's own entry point needs only one repository.
  bool wants_more() const {
    return count_ < limit() && (query_.starts_at("Repo") || query_.starts_at("Diff"));
  }

  /// `name` is empty unless the rows name their repository.
  void run_on(const Project& project, std::string_view name = {}) {
    std::vector<engine::Value> named;
    const engine::RowSink sink = [&](std::span<const engine::Value> row) {
      if (name.empty()) return take(row);
      named = {engine::Value::string(name)};
      add_all(named, row);
      return take(named);
    };
    if (!name.empty()) seen_.clear();
    in_session(project, request_, name, [&](engine::Session& session) {
      if (request_.explains) return print_out(query_.explain(session, sink));
      if (limit() > 0) query_.run(session, sink);
    });
  }

  void finish() {
    if (printer_) printer_->finish();
    if (count_ == 0 && request_.baseline.empty() && query_.starts_at("Diff"))
      print_error("notice: `Diff` is empty without `--baseline`\n");
  }

 private:
  std::size_t limit() const { return request_.limit.value_or(SIZE_MAX); }

  bool take(std::span<const engine::Value> row) {
    if (request_.is_distinct && !seen_.insert(engine::Value::list(row).json()).second) return true;
    if (printer_) printer_->add(row);
    return ++count_ < limit();
  }

  const QueryRequest& request_;
  QueryText text_;
  std::vector<engine::syntax::Fragment> beside_;
  engine::Query query_;
  std::optional<RowPrinter> printer_;
  std::unordered_set<std::string> seen_;
  std::size_t count_ = 0;
};

}  // namespace

void query(const std::vector<ProjectOptions>& repositories, const QueryRequest& request) {
  for (const ProjectOptions& options : repositories) existing_path(options.path);
  const Project first(without_lint_checks(repositories.front()));
  QueryRun run(first.library(), request, false);
  show_progress("running the query");
  run.run_on(first);
  for (const ProjectOptions& options : std::span(repositories).subspan(1)) {
    if (run.wants_more()) run.run_on(Project(without_lint_checks(options)));
  }
  run.finish();
}

ExitStatus query(const std::vector<ListedRepository>& repositories, const ProjectOptions& options,
                 const QueryRequest& request) {
  QueryRun run(options.policy->library(), request, true);
  ExitStatus status = ExitStatus::passed;
  for (std::size_t i = 0; i < repositories.size() && (i == 0 || run.wants_more()); ++i) {
    const ListedRepository& repository = repositories[i];
    show_progress(fmt::format("{} to go", repositories.size() - i));
    try {
      run.run_on(Project(without_lint_checks(options_for(repository, options))), repository.name);
    } catch (const std::exception&) {
      print_error(
          printable(fmt::format("error: `{}` could not be read: {}", repository.name, current_failure())) +
          "\n");
      status = ExitStatus::not_done;
    }
  }
  run.finish();
  return status;
}

}  // namespace seamlint::driver
