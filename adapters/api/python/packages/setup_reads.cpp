#include "adapters/api/python/packages/setup_reads.h"

#include <algorithm>
#include <map>
#include <set>

#include "adapters/sources/python/calls.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

using python::Call;
using python::Expression;
using Kind = Expression::Kind;
/// From the project's folder, in which a build runs. Nothing if it is computed.
using Path = std::optional<std::string>;
/// The values of a function's parameters.
using Parameters = std::map<std::string_view, Path>;

constexpr int most_steps = 200;

/// Works out the paths that are built from literals and `__file__`, with `os.path` or `pathlib`.
class PathReader {
 public:
  PathReader(const python::Module& module, const Parameters& parameters)
      : module_(module), parameters_(parameters) {}

  Path read(const Expression& expression) {
    if (++steps_ > most_steps) return std::nullopt;
    switch (expression.kind) {
      case Kind::string:
        return expression.text;
      case Kind::name:
        return of_name(expression);
      case Kind::call:
        return of_call(expression);
      case Kind::attribute:
        return expression.text == "parent" ? parent(read(expression.parts[0])) : std::nullopt;
      case Kind::operation:
        return expression.text == "/" ? joined("", expression.parts) : std::nullopt;
      case Kind::starred:
        return expression.text == "*" ? read(expression.parts[0]) : std::nullopt;
      default:
        return std::nullopt;
    }
  }

  Path joined(Path path, std::span<const Expression> parts) {
    for (const Expression& part : parts) {
      const Path next = path ? read(part) : std::nullopt;
      if (!next || next->starts_with('/')) return std::nullopt;
      path = join_path(*path, *next);
    }
    return path;
  }

 private:
  static Path parent(const Path& path) {
    return path && !is_one_of(file_name(*path), {"", ".", ".."}) ? Path(parent_path(*path)) : std::nullopt;
  }

  Path of_name(const Expression& name) {
    if (name.text == "__file__") return "setup.py";
    if (const auto given = parameters_.find(name.text); given != parameters_.end()) return given->second;
    const Expression& value = python::value_of(module_, name);
    return value.kind == Kind::name ? std::nullopt : read(value);
  }

  Path of_call(const Expression& call) {
    const Expression& callee = call.parts[0];
    const auto arguments = std::span(call.parts).subspan(1);
    const std::string& name = callee.text;
    if (callee.kind == Kind::attribute) {
      if (is_one_of(name, {"resolve", "absolute", "joinpath"}))
        return joined(read(callee.parts[0]), arguments);
      if (name == "with_name") return joined(parent(read(callee.parts[0])), arguments);
    }
    if (callee.dotted_name().empty()) return std::nullopt;
    if (name == "dirname") return parent(joined("", arguments));
    const bool keeps_path =
        is_one_of(name, {"join", "Path", "str", "abspath", "realpath", "normpath", "getcwd", "cwd"});
    return keeps_path ? joined("", arguments) : std::nullopt;
  }

  const python::Module& module_;
  const Parameters& parameters_;
  int steps_ = 0;
};

class ReadFinder {
 public:
  explicit ReadFinder(const File& script)
      : module_(python::module_of(script)),
        calls_(python::calls_of(script)),
        swallows_errors_(contains(script.text(), "suppress(")) {}

  /// Each with the place of the call that leads to it.
  std::map<std::string, Span> run() {
    std::map<std::string_view, const python::Function*> functions;
    for (const python::Function& function : calls_.functions) {
      if (function.context.is_unguarded()) functions[function.name] = &function;
    }
    for (const Call& call : calls_.calls) {
      const bool is_certain = call.context.runs_at_startup() && !is_guarded(call);
      look_at(call, {}, is_certain, call.expression.span);
      const auto called = functions.find(call.callee);
      if (is_certain && called != functions.end()) enter(*called->second, call);
    }
    if (leaves_folder_) return {};
    std::erase_if(read_, [&](const auto& entry) { return excused_.contains(entry.first); });
    return std::move(read_);
  }

 private:
  bool is_guarded(const Call& call) const {
    return call.context.in_if || call.context.in_try || swallows_errors_;
  }

  void enter(const python::Function& function, const Call& caller) {
    const auto body = calls_.calls_in(function);
    if (body.empty()) return;
    const Span name = function.span;
    const std::string_view text =
        name.source->text().substr(name.end, body.back().expression.span.end - name.end);
    const auto arguments = std::span(caller.expression.parts).subspan(1);
    const Parameters none;
    Parameters parameters;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      const std::string& parameter = function.parameters[i];
      Path& value = parameters[parameter];
      if (i >= arguments.size()) continue;
      const bool takes_rest = contains(before(text, ")"), "*" + parameter);
      value =
          PathReader(module_, none).joined("", arguments.subspan(i, takes_rest ? arguments.size() - i : 1));
    }
    // A local variable hides a parameter or a name of the module.
    for (const std::string_view line : split_lines(text)) {
      if (contains(line, "=")) parameters[trim(before(before(line, "="), "+"))].reset();
    }
    for (const Call& call : body) {
      // An earlier `return` may have left the function, and a nested one may never be called.
      const std::string_view earlier = text.substr(0, call.expression.span.begin - name.end);
      const bool is_reached = !contains(after(earlier, "return"), "\n") && !contains(earlier, "def ");
      look_at(call, parameters, is_reached && !is_guarded(call), caller.expression.span);
    }
  }

  void look_at(const Call& call, const Parameters& parameters, bool is_certain, Span place) {
    const Expression& expression = call.expression;
    if (expression.kind != Kind::call) return;
    const Expression& callee = expression.parts[0];
    const std::string_view name = callee.text;
    const bool is_function = is_one_of(call.callee, {"open", "io.open", "codecs.open", "runpy.run_path"}) ||
                             call.callee.starts_with("os.") || call.callee.starts_with("shutil.");
    const bool copies = call.callee.starts_with("shutil.") || is_one_of(name, {"symlink", "link", "rename"});
    const Expression* operand = is_function                      ? expression.argument(copies ? 1 : 0)
                                : callee.kind == Kind::attribute ? callee.parts.data()
                                                                 : nullptr;
    if (operand == nullptr) return;
    const Path written = PathReader(module_, parameters).read(*operand);
    const Path path = written ? resolve_path("", *written) : std::nullopt;
    leaves_folder_ = leaves_folder_ || (name == "chdir" && path != "");
    if (!path) return;

    const Expression* mode = expression.keyword("mode");
    if (mode == nullptr && name == "open") mode = expression.argument(is_function ? 1 : 0);
    const bool may_write = mode != nullptr && !(mode->kind == Kind::string && mode->text.starts_with('r'));
    if (copies || may_write ||
        is_one_of(name, {"exists", "isfile", "is_file", "write_text", "write_bytes"})) {
      excused_.insert(*path);
    } else if (is_certain && is_one_of(name, {"open", "read_text", "read_bytes", "run_path"})) {
      read_.try_emplace(*path, place);
    }
  }

  const python::Module& module_;
  const python::Calls& calls_;
  bool swallows_errors_;
  bool leaves_folder_ = false;
  std::map<std::string, Span> read_;
  std::set<std::string> excused_;
};

}  // namespace

SetupReads::SetupReads(const manifest::PythonProject& project) {
  const File* script = project.repo().find(join_path(project.directory, "setup.py"));
  if (script == nullptr) return;
  for (const auto& [path, span] : ReadFinder(*script).run())
    paths.push_back(
        {.role = "file that `setup.py` reads", .text = path, .base = project.directory, .span = span});
}

}  // namespace seamlint::python_api
