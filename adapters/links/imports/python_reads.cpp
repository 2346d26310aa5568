#include "adapters/links/imports/python_reads.h"

#include "adapters/sources/manifest/python/layout.h"
#include "adapters/sources/python/calls.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

using python::Expression;
using Path = std::optional<std::string>;

/// Works out the path from the root that an expression stands for.
class PathEvaluator {
 public:
  PathEvaluator(const manifest::PythonProject& project, const File& file)
      : project_(project), file_(file), module_(python::module_of(file)) {}

  /// The file that a call opens.
  Path opened_by(const python::Call& call) {
    steps_left_ = 100;
    const Expression& callee = call.expression.parts[0];
    const Expression* first = call.expression.argument(0);
    const Expression* second = call.expression.argument(1);
    const Expression* mode = call.expression.keyword("mode");
    const bool takes_package = contains(call.callee, "resources.") ||
                               is_one_of(before(call.callee, "."), {"pkgutil", "pkg_resources"});
    if (takes_package && first != nullptr && second != nullptr &&
        !is_one_of(callee.text, {"is_resource", "resource_exists"}))
      return below(package_folder(*first), *second);
    const bool is_function = is_one_of(call.callee, {"open", "io.open", "codecs.open"});
    if (mode == nullptr && callee.text == "open") mode = is_function ? second : first;
    if (mode != nullptr && mode->text.find_first_of("wax") != std::string::npos) return std::nullopt;
    if (is_function) return first != nullptr ? path_of(*first) : std::nullopt;
    const bool is_method = callee.kind == Expression::Kind::attribute &&
                           is_one_of(callee.text, {"open", "read_text", "read_bytes"});
    return is_method ? path_of(callee.parts[0]) : std::nullopt;
  }

 private:
  static Path above(const Path& path) {
    return path && !path->empty() ? Path(parent_path(*path)) : std::nullopt;
  }

  Path below(const Path& folder, const Expression& written) {
    const Expression& name = python::value_of(module_, written);
    return folder && name.kind == Expression::Kind::string ? resolve_path(*folder, name.text) : std::nullopt;
  }

  Path package_folder(const Expression& name) {
    if (name.kind == Expression::Kind::name && is_one_of(name.text, {"__package__", "__name__"}))
      return above(file_.path());
    const File* source = name.kind == Expression::Kind::string
                             ? project_.get<manifest::Layout>().find_source(name.text)
                             : nullptr;
    return source != nullptr ? above(source->path()) : std::nullopt;
  }

  Path path_of(const Expression& written) {
    if (--steps_left_ < 0) return std::nullopt;
    if (written.is(Expression::Kind::name, "__file__")) return file_.path();
    const Expression& value = python::value_of(module_, written);
    if (value.kind == Expression::Kind::string)
      return file_name(file_.path()) == "setup.py" ? resolve_path(project_.directory, value.text)
                                                   : std::nullopt;
    if (value.is(Expression::Kind::attribute, "parent")) return above(path_of(value.parts[0]));
    if (value.is(Expression::Kind::operation, "/")) return below(path_of(value.parts[0]), value.parts[1]);
    return value.kind == Expression::Kind::call && !value.has_starred() ? result_of(value) : std::nullopt;
  }

  Path result_of(const Expression& call) {
    const Expression& callee = call.parts[0];
    const Expression* first = call.argument(0);
    const bool is_method = callee.kind == Expression::Kind::attribute;
    if (is_method && is_one_of(callee.text, {"resolve", "absolute"})) return path_of(callee.parts[0]);
    if (first == nullptr) return std::nullopt;
    if (callee.text == "files") return package_folder(*first);
    if (callee.text == "dirname") return above(path_of(*first));
    if (is_method && callee.text == "with_name") return below(above(path_of(callee.parts[0])), *first);
    const bool extends_receiver = is_method && callee.text == "joinpath";
    if (!extends_receiver &&
        !is_one_of(callee.text, {"join", "Path", "abspath", "realpath", "normpath", "str"}))
      return std::nullopt;
    Path path = path_of(extends_receiver ? callee.parts[0] : *first);
    for (std::size_t index = extends_receiver ? 0 : 1; path && call.argument(index) != nullptr; ++index)
      path = below(path, *call.argument(index));
    return path;
  }

  const manifest::PythonProject& project_;
  const File& file_;
  const python::Module& module_;
  int steps_left_ = 0;
};

}  // namespace

std::vector<PythonRead> files_read_by(const manifest::PythonProject& project, const File& file) {
  const bool may_read = file_name(file.path()) == "setup.py" || file.holds("__file__") ||
                        file.holds("resources") || file.holds("pkgutil");
  if (!may_read) return {};
  PathEvaluator evaluator(project, file);
  std::vector<PythonRead> reads;
  for (const python::Call& call : python::calls_of(file).calls) {
    const Path path =
        call.expression.kind == Expression::Kind::call ? evaluator.opened_by(call) : std::nullopt;
    if (const File* target = path ? file.repo().find(*path) : nullptr)
      reads.push_back({call.expression.span, target, call.context.in_if || call.context.in_try});
  }
  return reads;
}

}  // namespace seamlint::imports
