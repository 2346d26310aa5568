#include "adapters/sources/tasks/nox.h"

#include <algorithm>
#include <set>

#include "adapters/sources/python/calls.h"
#include "adapters/sources/tasks/tox_names.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::tasks {
namespace {

using python::Expression;

/// Each call is looked up among all of them.
constexpr std::size_t max_nox_functions = 2'000;

bool registers_session(std::string_view callee) { return after_last(callee, ".") == "session"; }

/// A string, the strings of a display, or else one unknown word.
void add_words(const python::Module& module, const Expression& written, std::vector<Text>& words) {
  const Expression& value =
      python::value_of(module, written.kind == Expression::Kind::starred ? written.parts[0] : written);
  for (const Expression& item : value.is_sequence() ? std::span(value.parts) : std::span(&value, 1)) {
    const Expression& word = python::value_of(module, item);
    if (word.kind == Expression::Kind::string) {
      words.push_back(Text::of(word.text, item.span));
    } else {
      words.push_back(word.dotted_name() == "sys.executable" ? Text::of("python", item.span)
                                                             : Text::unknown_at(item.span));
    }
  }
}

/// Whether it imports code of this repository, which may register sessions and run commands.
bool imports_neighbours(const File& file, const python::Module& module) {
  return module.has_star_import || std::ranges::any_of(module.imports, [&](const python::Import& import) {
           const std::string path = join_path(parent_path(file.path()), before(import.module, "."));
           const bool is_local =
               import.level > 0 || file.repo().has_directory(path) || file.repo().find(path + ".py");
           return import.context.runs_at_startup() &&
                  (is_local || import.module.starts_with("importlib.util"));
         });
}

bool is_called(const Noxfile::Session& session, std::string_view wanted) {
  const std::string_view name = trim(before(wanted, "("));
  const auto is_python = [&](std::string_view suffix) {
    return is_python_factor(before(suffix, "-")) || has_item(session.pythons, suffix, &Text::value);
  };
  const auto fits = [&](const std::string& own) {
    return name == own || (name.starts_with(own + "-") && is_python(name.substr(own.size() + 1)));
  };
  return fits(session.task.name) || fits(session.function->name);
}

class NoxPlanner {
 public:
  NoxPlanner(const Noxfile& noxfile, bool names_python)
      : noxfile_(noxfile),
        module_(python::module_of(*noxfile.file)),
        calls_(python::calls_of(*noxfile.file)),
        names_python_(names_python) {
    plan_.is_complete = noxfile.is_complete;
  }

  void select(std::string_view name) {
    plan_.environments.push_back(Text::of(name, noxfile_.file->whole()));
    for (const Noxfile::Session& session : noxfile_.sessions) {
      if (is_called(session, name)) add(session, before(name, "(") == session.task.name);
    }
  }

  void add(const Noxfile::Session& session, bool on_each_python) {
    if (on_each_python && !names_python_) {
      add_all(plan_.environments, session.pythons);
    }
    if (seen_.insert(session.function).second) pending_.push_back(session.function);
  }

  /// Follows the functions that those selected so far call, require or notify.
  Plan finish() {
    for (std::size_t index = 0; index < pending_.size(); ++index) run(*pending_[index]);
    return std::move(plan_);
  }

 private:
  void run(const python::Function& function) {
    for (const Noxfile::Session& session : noxfile_.sessions) {
      if (session.function != &function) continue;
      for (const std::string& name : session.required) select(before(name, "-{"));
    }
    std::string directory = ".";
    for (const python::Call& call : calls_.calls_in(function)) {
      const std::string_view method = after(call.callee, ".");
      if (is_one_of(method, {"run", "run_always", "run_install", "check_call"})) {
        plan_.recipes.push_back({quote_words(words_of(call)), directory});
      } else if (is_one_of(method, {"chdir", "cd"})) {
        // As a context manager it ends at a place that is not known here.
        directory = Text::unknown_mark;
      } else if (method == "notify") {
        notify(words_of(call));
      } else {
        follow(call.callee);
      }
    }
  }

  void notify(const std::vector<Text>& words) {
    if (words.empty() || !words[0].is_known()) {
      plan_.is_complete = false;
    } else {
      select(words[0].value);
    }
  }

  void follow(std::string_view callee) {
    for (const python::Function& function : calls_.functions) {
      if (function.name == callee && seen_.insert(&function).second) pending_.push_back(&function);
    }
  }

  std::vector<Text> words_of(const python::Call& call) const {
    std::vector<Text> words;
    for (const Expression& argument : std::span(call.expression.parts).subspan(1)) {
      if (argument.kind != Expression::Kind::keyword && argument.text != "**")
        add_words(module_, argument, words);
    }
    return words;
  }

  const Noxfile& noxfile_;
  const python::Module& module_;
  const python::Calls& calls_;
  bool names_python_;
  Plan plan_;
  std::set<const python::Function*> seen_;
  std::vector<const python::Function*> pending_;
};

/// False if the session's name is computed.
bool read_decorator(const python::Module& module, const python::Call& decorator, Noxfile::Session& session) {
  const Expression& call = decorator.expression;
  if (call.kind != Expression::Kind::call) return true;
  const auto value = [&](std::string_view key) -> const Expression* {
    const Expression* written = call.keyword(key);
    return written != nullptr ? &python::value_of(module, *written) : nullptr;
  };
  for (const std::string_view key : {"python", "py"}) {
    if (value(key) != nullptr && value(key)->kind != Expression::Kind::constant)
      add_words(module, *value(key), session.pythons);
  }
  // `parametrize("python", [...])` chooses interpreters too.
  const Expression* names = call.argument(0);
  if (names != nullptr && contains(names->canonical(), "python"))
    session.pythons.push_back(Text::unknown_at(call.span));
  if (value("default") != nullptr) session.is_default = value("default")->text != "False";
  if (value("requires") != nullptr)
    session.required = value("requires")->strings().value_or(session.required);
  const Expression* name = value("name");
  if (name != nullptr && name->kind == Expression::Kind::string) session.task.name = name->text;
  return !call.has_starred() && (name == nullptr || name->kind == Expression::Kind::string);
}

}  // namespace

Noxfile::Noxfile(const File& source) : file(&source) {
  const python::Module& module = python::module_of(source);
  const python::Calls& calls = python::calls_of(source);
  is_complete = !calls.problem && !imports_neighbours(source, module);
  if (calls.functions.size() > max_nox_functions) {
    is_complete = false;
    return;
  }
  std::set<std::uint32_t> decorator_places;
  for (const python::Function& function : calls.functions) {
    if (function.decorators.empty()) continue;
    Session& session = sessions.emplace_back(Session{{"nox", function.name, function.span}, &function});
    for (const python::Call& decorator : function.decorators) {
      decorator_places.insert(decorator.expression.span.end);
      is_complete &= read_decorator(module, decorator, session);
    }
  }
  for (const python::Call& call : calls.calls) {
    const bool may_register = registers_session(call.callee) || call.callee == "exec";
    is_complete &= !may_register || decorator_places.contains(call.expression.span.end);
    if (call.callee.starts_with("nox.options.sessions.")) defaults = unknown;
  }
  for (const python::AttributeAssignment& assignment : calls.assignments) {
    if (!is_one_of(assignment.target, {"nox.options.sessions", "nox.options.tags", "nox.options.keywords"}))
      continue;
    const auto names = python::value_of(module, assignment.value).strings();
    const bool is_plain = names && defaults.is_absent() && assignment.target.ends_with("sessions") &&
                          assignment.context.is_unguarded();
    defaults = is_plain ? Fact(names) : unknown;
  }
}

Partial<const Task*> Noxfile::definitions(std::string_view name) const {
  Partial<const Task*> found{.complete = is_complete};
  for (const Session& session : sessions) {
    if (is_called(session, name)) found.items.push_back(&session.task);
  }
  return found;
}

Plan Noxfile::plan(const NoxSelection& selection) const {
  NoxPlanner planner(*this, selection.names_python);
  const bool is_any = selection.is_unknown || (selection.names.empty() && defaults.is_unknown());
  if (is_any || (selection.names.empty() && defaults.is_absent())) {
    for (const Session& session : sessions) {
      if (is_any || session.is_default) planner.add(session, true);
    }
  } else {
    for (const std::string& name : selection.names.empty() ? *defaults : selection.names)
      planner.select(name);
  }
  return planner.finish();
}

}  // namespace seamlint::tasks
