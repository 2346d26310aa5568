#include "adapters/links/runtime/uses.h"

#include <algorithm>
#include <set>

#include "adapters/core/formats/unknown_text.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::runtime {
namespace {

using code::Call;
using code::Role;
using code::Use;

constexpr int max_helper_depth = 2;
constexpr std::size_t max_startup_functions = 500;

/// A function of a file, as `Use::function` numbers it.
using Function = std::pair<const File*, std::uint32_t>;

/// What other files call it: its package in Go, else its own name or that of its folder.
std::string_view module_name_of(const File& file) {
  const std::string_view stem = before(file_name(file.path()), ".");
  const bool is_of_folder = file.path().ends_with(".go") || is_one_of(stem, {"index", "mod", "__init__"});
  return is_of_folder ? file_name(parent_path(file.path())) : stem;
}

/// Whether a call in one file may mean a function of another, or of the same.
bool can_call(const Sources& sources, const File& caller, std::string_view qualifier, const File& callee) {
  const bool is_go = sources.language == "go";
  const bool is_same = is_go ? parent_path(caller.path()) == parent_path(callee.path()) : &caller == &callee;
  if (is_same) return is_one_of(qualifier, {"", "this", "self", "Self", "cls"});
  if (qualifier.empty() ? is_go : qualifier != module_name_of(callee)) return false;
  if (is_one_of(sources.language, {"java", "rust"}) && !qualifier.empty()) return true;
  const auto imported = sources.imports.find(&caller);
  return imported != sources.imports.end() && std::ranges::any_of(imported->second, [&](const File* file) {
           return is_go ? parent_path(file->path()) == parent_path(callee.path()) : file == &callee;
         });
}

/// Saves a parse: a file that fails this defines no such function.
bool may_define(const File& file, std::string_view name) {
  const std::string_view text = file.text();
  const auto holds = [&](const char* before_it, const char* after_it) {
    return contains(text, fmt::format("{}{}{}", before_it, name, after_it));
  };
  if (file.path().ends_with(".go")) return holds("func ", "(");
  if (file.path().ends_with(".py")) return holds("def ", "(");
  return holds("fn ", "") || holds("function ", "") || holds(" ", " =") ||
         (file.path().ends_with(".java") && holds(" ", "("));
}

/// The functions that always run as a program starts: `sources.get<StartupFunctions>()`.
class StartupFunctions {
 public:
  explicit StartupFunctions(const Sources& sources, bool needs_fatal_errors = false) : sources_(sources) {
    add({sources.entry, 0});
    if (sources.runs_main) add_named(*sources.entry, sources.language == "python" ? "__main__" : "main");
    for (const File* file : sources.files) {
      if (!sources.loaded.contains(file) || !code::may_use(*file, Role::read)) continue;
      add({file, 0});
      if (sources.language == "go") add_named(*file, "init");
    }
    for (std::size_t index = 0; index < std::min(order_.size(), max_startup_functions); ++index) {
      const auto [file, function] = order_[index];
      for (const Call& call : code::outline_of(*file).calls) {
        if (call.function == function && !call.is_conditional && (call.passes_error || !needs_fatal_errors))
          follow(*file, call);
      }
    }
  }

  bool has(Function function) const { return all_.contains(function); }

 private:
  void add(Function function) {
    if (all_.insert(function).second) order_.push_back(function);
  }

  /// Of several with one name, such as methods, none is sure.
  void add_named(const File& file, std::string_view name) {
    const std::vector<std::string>& names = code::outline_of(file).functions;
    if (std::ranges::count(names, name) == 1) add({&file, std::ranges::find(names, name) - names.begin()});
  }

  void follow(const File& caller, const Call& call) {
    if (!followed_.emplace(&caller, call.qualifier + "." + call.name).second) return;
    for (const File* callee : sources_.files) {
      if (can_call(sources_, caller, call.qualifier, *callee) && may_define(*callee, call.name))
        add_named(*callee, call.name);
    }
  }

  const Sources& sources_;
  std::set<Function> all_;
  std::vector<Function> order_;
  std::set<std::pair<const File*, std::string>> followed_;
};

/// Those of them whose errors end the program.
struct FatalFunctions : StartupFunctions {
  explicit FatalFunctions(const Sources& sources) : StartupFunctions(sources, true) {}
};

bool runs_at_startup(const Sources& sources, const Use& use) {
  const File* file = &file_of(use.span);
  if (use.function == 0) return sources.loaded.contains(file);
  return use.returns_error ? sources.get<FatalFunctions>().has({file, use.function})
                           : sources.get<StartupFunctions>().has({file, use.function});
}

/// The uses that `helper`, whose name is a parameter, makes at each call of its function.
std::vector<Use> uses_at_callers(const Sources& sources, const Use& helper) {
  const File& callee = file_of(helper.span);
  const std::string& name = code::outline_of(callee).functions[helper.function];
  const std::string opening = name + "(";
  const std::string_view module = module_name_of(callee);
  std::vector<Use> uses;
  for (const File* caller : name.empty() ? std::vector<const File*>() : sources.files) {
    const bool may_call =
        can_call(sources, *caller, "", callee) || can_call(sources, *caller, module, callee);
    if (!may_call || !contains(caller->text(), opening)) continue;
    for (const Call& call : code::outline_of(*caller).calls) {
      if (call.name != name || !can_call(sources, *caller, call.qualifier, callee)) continue;
      const auto argument = std::ranges::find(call.arguments, *helper.parameter, &code::Argument::position);
      if (argument == call.arguments.end()) continue;
      uses.push_back({.role = helper.role,
                      .span = argument->span,
                      .name = argument->parameter ? std::string(unknown_text) : argument->text,
                      .is_required = helper.is_required && !helper.is_conditional &&
                                     (!helper.returns_error || call.passes_error),
                      .returns_error = helper.returns_error,
                      .function = call.function,
                      .is_conditional = call.is_conditional,
                      .is_caught = helper.is_caught || call.is_caught,
                      .parameter = argument->parameter});
    }
  }
  return uses;
}

std::vector<Use> find_uses(const Sources& sources, Role role) {
  std::vector<const File*> files;
  std::ranges::copy_if(sources.files, std::back_inserter(files),
                       [&](const File* file) { return code::may_use(*file, role); });
  parallel_for(files.size(), [&](std::size_t index) { code::outline_of(*files[index]); });
  std::vector<Use> uses;
  for (const File* file : files) {
    std::ranges::copy_if(code::outline_of(*file).uses, std::back_inserter(uses),
                         [&](const Use& use) { return use.role == role; });
  }
  std::size_t first = 0;
  for (int depth = 0; depth < max_helper_depth; ++depth) {
    for (const std::size_t end = uses.size(); first < end; ++first) {
      if (uses[first].parameter) add_all(uses, uses_at_callers(sources, uses[first]));
    }
  }
  for (Use& use : uses) {
    use.is_required = use.is_required && !use.is_conditional && is_known(use.name) &&
                      code::outline_of(file_of(use.span)).is_complete && runs_at_startup(sources, use);
  }
  return uses;
}

struct UsesByRole {
  explicit UsesByRole(const Sources& /*sources*/) {}

  OnceMap<Role, std::vector<Use>> all;
};

}  // namespace

const std::vector<Use>& uses_in(const Sources& sources, Role role) {
  return sources.get<UsesByRole>().all.get(role, [&] { return find_uses(sources, role); });
}

}  // namespace seamlint::runtime
