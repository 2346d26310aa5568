#include "adapters/api/python/former_item.h"

#include <algorithm>
#include <map>

#include "adapters/api/python/packages/release.h"
#include "adapters/core/repo/cached.h"
#include "adapters/sources/python/calls.h"
#include "adapters/sources/python/names.h"
#include "base/lists.h"

namespace seamlint::python_api {
namespace {

/// The modules, classes and the item that a path leads through.
struct Route {
  Route(const Api& api, std::string_view path) {
    std::string_view module = path;
    while (!module.empty() && api.find_module(module) == nullptr) module = python::parent_name(module);
    for (std::string_view outer = module; !outer.empty(); outer = python::parent_name(outer)) {
      if (const Module* found = api.find_module(outer)) items.insert(items.begin(), found);
    }
    if (module.empty()) return;
    for (std::string_view rest = after(path.substr(module.size()), "."); !rest.empty();
         rest = after(rest, ".")) {
      const auto* scope = dynamic_cast<const Namespace*>(items.back());
      const Member* member = scope != nullptr ? scope->find(before(rest, ".")) : nullptr;
      if (member == nullptr) return;
      names.push_back(member);
      items.push_back(member->item);
    }
    target = items.back();
  }

  std::vector<const Item*> items;
  std::vector<const Member*> names;
  /// Null if the path does not resolve.
  const Item* target = nullptr;
};

bool speaks_of_deprecation(std::string_view text) {
  return contains(to_lower(text), "deprecat") || contains(text, "FutureWarning") ||
         contains(text, "RemovedIn");
}

bool has_name(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_word_char(text[at - 1])) && (end == text.size() || !is_word_char(text[end])))
      return true;
  }
  return false;
}

/// The docstring of a module, or of the definition that starts at `span`.
std::string_view docstring_at(Span span) {
  const std::string_view text = span.source->text().substr(span.has_lines() ? span.begin : 0);
  const std::string_view head = before(text, R"(""")");
  std::string_view lead = trim(without_suffix(head, "r"));
  const std::string_view later_lines = after(lead, "\n");
  const bool follows_header =
      lead.ends_with(':') && !contains(later_lines, "def ") && !contains(later_lines, "class ");
  while (lead.starts_with('#')) lead = trim(after(lead, "\n"));
  return (span.has_lines() ? follows_header : lead.empty()) ? before(after(text, R"(""")"), R"(""")") : "";
}

/// Sphinx's directive or a section, but not one that is indented below a parameter.
bool is_deprecated_by_docstring(Span span) {
  const std::vector<std::string_view> lines = split_lines(docstring_at(span));
  std::size_t margin = std::string_view::npos;
  for (std::size_t i = 1; i < lines.size(); ++i) margin = std::min(margin, lines[i].find_first_not_of(' '));
  return std::ranges::any_of(lines, [&](const std::string_view& line) {
    const bool is_first = &line == lines.data() || (&line == lines.data() + 1 && trim(lines[0]).empty());
    const std::string lower = to_lower(trim(line));
    if (is_first && lower.starts_with("deprecated")) return true;
    return (is_first || line.find_first_not_of(' ') == margin) &&
           (lower.starts_with(".. deprecated::") ||
            is_one_of(before(lower, ":"), {"deprecated", "!!! deprecated"}));
  });
}

/// What the decorators and the calls of one function announce, in a project's own ways too.
struct Announcement {
  bool is_whole = false;
  std::vector<std::string> parameters;

  void add_parameters(const python::Function& function, std::string_view text) {
    for (const std::string& name : function.parameters) {
      if (has_name(text, name)) add_once(parameters, name);
    }
  }
};

/// By the line of the function's name.
struct Announcements {
  explicit Announcements(const File& file) {
    if (!speaks_of_deprecation(file.text())) return;
    const auto may_announce = [](std::string_view /*function*/, std::string_view line) {
      const std::string lower = to_lower(line);
      return contains(lower, "deprecat") || contains(lower, "warn");
    };
    const auto calls =
        load_facts(file, "python-warnings", [&] { return python::Calls::parse(file, may_announce); });
    for (const python::Function& function : calls->functions) {
      Announcement& own = by_line[function.span.start().line];
      for (const python::Call& decorator : function.decorators) {
        const std::string name = to_lower(after_last(decorator.callee, "."));
        if (!contains(name, "deprecat")) continue;
        own.add_parameters(function, decorator.expression.span.text());
        own.is_whole = own.is_whole || !(contains(name, "arg") || contains(name, "param"));
      }
      for (const python::Call& call : calls->calls_in(function)) add_call(own, function, call);
    }
  }

  static void add_call(Announcement& own, const python::Function& function, const python::Call& call) {
    const std::string callee = to_lower(after_last(call.callee, "."));
    const Span span = call.expression.span;
    if (!contains(callee, "deprecat") && !(callee.starts_with("warn") && speaks_of_deprecation(span.text())))
      return;
    const std::string_view earlier =
        span.source->text().substr(function.span.end, span.begin - function.span.end);
    if (call.context.in_if) {
      own.add_parameters(function, before(after_last(earlier, "if "), ":\n"));
      own.add_parameters(function, span.text());
    } else if (!call.context.in_try && !call.context.in_block && !contains(earlier, "  return")) {
      own.is_whole = true;
    }
  }

  std::map<std::uint32_t, Announcement> by_line;
};

const Announcement& announcement_of(const Item& item) {
  static const Announcement none;
  const auto* type = item.as<Class>();
  const Item* code = type != nullptr ? type->constructor : &item;
  if (const auto* function = as<Function>(code); function != nullptr && function->runtime != nullptr)
    code = function->runtime;
  if (code == nullptr || !code->span.has_lines()) return none;
  const auto& by_line = file_of(code->span).get<Announcements>().by_line;
  const auto found = by_line.find(code->span.start().line);
  return found != by_line.end() ? found->second : none;
}

bool is_marked(const Item* item) {
  if (item->is_deprecated || announcement_of(*item).is_whole) return true;
  if (!item->span || item->kind == Item::Kind::outside) return false;
  if (item->kind == Item::Kind::variable)
    return contains(to_lower(after(item->span.source->line(item->span.start().line), "#")), "deprecated");
  const auto marks = [](const std::string& decorator) {
    return contains(before(decorator, "("), "deprecat");
  };
  return (item->kind == Item::Kind::class_type && std::ranges::any_of(item->decorators, marks)) ||
         is_deprecated_by_docstring(item->span);
}

bool offers_only_marked(const Item& item) {
  const auto* module = item.as<Module>();
  if (module == nullptr) return false;
  bool has_any = false;
  for (const Member* member : module->members) {
    if (!member->is_public) continue;
    if (!member->is_deprecated && !is_marked(member->item)) return false;
    has_any = true;
  }
  return has_any;
}

}  // namespace

FormerItem former_item(const PackagePair& pair, std::string_view path, std::uint32_t /*line*/) {
  const auto& releases = pair.get<ReleasePair>();
  const Route route(*releases.baseline.api, path);
  if (route.target == nullptr) return {};
  FormerItem former{
      .is_removed = Route(*releases.current.api, path).target == nullptr,
      .was_deprecated = has_item(route.names, true, &Member::is_deprecated) ||
                        std::ranges::any_of(route.items, is_marked) || offers_only_marked(*route.target),
      .deprecated_parameters = announcement_of(*route.target).parameters,
  };
  if (route.names.size() == 1 && route.target->span && route.target->kind != Item::Kind::outside) {
    const auto& modules = releases.baseline.project->get<ApiFiles>().modules;
    const auto source = std::ranges::find(modules, &file_of(route.target->span), &SourceFile::file);
    if (source != modules.end()) former.home = python::child_name(source->module, route.target->name);
  }
  return former;
}

}  // namespace seamlint::python_api
