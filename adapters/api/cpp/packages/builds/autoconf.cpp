#include <algorithm>
#include <utility>

#include "adapters/api/cpp/packages/builds/arithmetic.h"
#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/api/cpp/packages/builds/m4.h"
#include "adapters/api/cpp/packages/builds/platform.h"
#include "adapters/api/cpp/packages/naming.h"
#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

/// The shell word at the start of `text`, with its quotes.
std::string_view leading_shell_word(std::string_view text) {
  char quote = 0;
  int parentheses = 0;
  const auto ends = [&](char c) {
    if (quote == 0) parentheses += int(c == '(') - int(c == ')');
    if (quote != 0 ? c == quote : c == '"' || c == '\'' || c == '`') quote = quote != 0 ? '\0' : c;
    return c == '\n' || (quote == 0 && parentheses <= 0 && (is_space(c) || c == ';' || parentheses < 0));
  };
  return {text.begin(), std::ranges::find_if(text, ends)};
}

/// Follows the macro calls and the shell assignments of `configure.ac` in order.
class AutoconfWalker {
 public:
  AutoconfWalker(const File& script, Build& build)
      : script_(script), repo_(script.repo()), directory_(parent_path(script.path())), build_(build) {}

  void read_file(const File& file) {
    if (!visited_.insert(&file).second) return;
    const File* outer = std::exchange(file_, &file);
    walk(file.text(), Truth::yes);
    file_ = outer;
  }

 private:
  void walk(std::string_view text, Truth runs) {
    walked_bytes_ += depth_ > 0 ? text.size() : 0;
    if (depth_ == deepest_build_file || walked_bytes_ > most_expanded_bytes) return;
    ++depth_;
    int blocks = 0;
    bool starts_command = true;
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view rest = text.substr(at);
      const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_char));
      const std::string_view next = rest.substr(word.size());
      const Truth here = both(runs, blocks > 0 ? Truth::unknown : Truth::yes);
      if (word == "dnl" || (rest.starts_with('#') && (at == 0 || is_space(text[at - 1])))) {
        at += before(rest, "\n").size();
      } else if (word.empty()) {
        starts_command = contains("\n;)&|", rest.substr(0, 1)) || (starts_command && is_space(rest[0]));
        ++at;
      } else if (word == "case" && starts_command && choose_arm(rest, here)) {
        at += before(rest, "esac").size() + std::string_view("esac").size();
      } else if (next.starts_with('(')) {
        const M4Call call = read_m4_call(text, at + word.size());
        run_macro(word, call, here);
        at = call.end;
      } else if (next.starts_with('=') && starts_command) {
        const std::string_view value = leading_shell_word(next.substr(1));
        assign(word, value, here);
        at += word.size() + 1 + value.size();
      } else {
        if (starts_command && is_one_of(word, {"if", "case", "for", "while"})) ++blocks;
        if (starts_command && is_one_of(word, {"fi", "esac", "done"}) && blocks > 0) --blocks;
        starts_command = is_one_of(word, {"then", "else", "do"});
        at += word.size();
      }
    }
    --depth_;
  }

  /// Follows a `case` on a number, with which scripts pick a type by its size. False for any other.
  bool choose_arm(std::string_view text, Truth runs) {
    static const Regex opening(R"(^case (\d+) in\s)");
    const auto head = opening.find(text);
    if (head.empty()) return false;
    for (const std::string_view arm : split(before(text, "esac").substr(head[0].size()), '\n')) {
      if (value_of(trim(before(arm, ")"))) != head[1]) continue;
      walk(after(arm, ")"), runs);
      return true;
    }
    return false;
  }

  /// The value of a shell word, with an unknown piece for what only a run would tell.
  std::string value_of(std::string_view written) {
    static const Regex sum(R"(^(?:`expr (.*)`|\$\(expr (.*)\)|\$\(\((.*)\)\))$)");
    static const Regex name(R"(\$\{?([A-Za-z_]\w*)\}?|([A-Za-z_]\w*))");
    const std::string text = replace_all(replace_all(macros_.expand(written), "\"", ""), "'", "");
    const auto operands = sum.find(text);
    std::string_view rest = text;
    if (!operands.empty()) rest = *std::max_element(operands.begin() + 1, operands.end());
    std::string value;
    for (auto found = name.find(rest); !found.empty(); found = name.find(rest)) {
      const bool is_variable = found[2].empty() || !operands.empty();
      const auto known = build_.defaults.find(std::max(found[1], found[2]));
      value.append(rest.begin(), found[0].begin());
      value += !is_variable ? found[0] : known != build_.defaults.end() ? known->second.value : unknown_text;
      rest = {found[0].end(), rest.end()};
      if (value.size() > longest_build_value) return std::string(unknown_text);
    }
    value += rest;
    if (!operands.empty()) return calculate(replace_all(value, "\\", "")).value_or(std::string(unknown_text));
    return contains(value, "`") || contains(value, "$") ? std::string(unknown_text) : value;
  }

  void assign(std::string_view name, std::string_view written, Truth runs) {
    std::string value = value_of(written);
    if (is_known(value))
      build_.set_variable(std::string(name), {std::move(value), file_->span_of(name)}, runs);
  }

  void run_macro(std::string_view name, const M4Call& call, Truth runs) {
    const std::string_view first = call.argument(0);
    if (first.empty()) return;
    if (is_one_of(name, {"m4_define", "define", "m4_define_default"}))
      return macros_.define(first, call.argument(1));
    if (is_one_of(name, {"m4_include", "m4_sinclude", "sinclude", "include"})) return include(first);
    if (is_one_of(name, {"AC_INIT", "AM_INIT_AUTOMAKE"})) return name_project(name, call);
    if (name == "AC_SUBST") return call.arguments.size() > 1 ? assign(first, call.argument(1), runs) : void();
    if (name.starts_with("AC_DEFINE")) return define(call, runs);
    if (is_one_of(name, {"AC_CONFIG_HEADERS", "AC_CONFIG_HEADER", "AM_CONFIG_HEADER", "AC_CONFIG_FILES"}))
      return add_outputs(first, name != "AC_CONFIG_FILES");
    if (name == "AC_CHECK_SIZEOF") {
      const auto size = size_of_type(first);
      build_.set_variable("ac_cv_sizeof_" + to_lower(as_macro_name(first)),
                          {std::string(size.value_or("0")), file_->span_of(first)}, runs);
      return record_check("SIZEOF_" + as_macro_name(replace_all(first, "*", "P")), size.value_or("0"));
    }
    static const Regex check("AC_CHECK_(HEADER|FUNC|TYPE|DECL|MEMBER)(S?)(_ONCE)?");
    if (check.matches_whole(name)) return run_check(name, call, runs);
    // The conditions of most other macros cannot be told.
    for (const std::string_view argument : call.arguments) walk(argument, both(runs, Truth::unknown));
  }

  void include(std::string_view written) {
    const auto path = resolve_path(directory_, written);
    if (const File* file = path ? repo_.find(*path) : nullptr) read_file(*file);
  }

  void name_project(std::string_view macro, const M4Call& call) {
    if (call.arguments.size() < 2) return;
    const std::string name = macros_.expand(call.argument(0));
    const std::string version = value_of(call.argument(1));
    const Span span = file_->span_of(call.argument(1));
    if (build_.name.empty() && is_known(name)) build_.name = name;
    if (!Version::parse(version)) return;
    if (!build_.version) build_.version = {version, span, fmt::format("`{}`", macro)};
    for (const char* variable : {"VERSION", "PACKAGE_VERSION"})
      build_.set_variable(variable, {version, span}, Truth::yes);
  }

  void define(const M4Call& call, Truth runs) {
    const std::string value = call.arguments.size() > 1 ? value_of(call.argument(1)) : "1";
    if (runs != Truth::yes || !is_known(value)) return;
    const bool is_string = call.argument(1).starts_with('"');
    (*definitions_)[std::string(call.argument(0))] = is_string ? '"' + value + '"' : value;
  }

  void record_check(const std::string& macro, std::string value) {
    (*definitions_)[macro] = std::move(value);
    build_.check_results.insert(macro);
  }

  void run_check(std::string_view macro, const M4Call& call, Truth runs) {
    const bool is_list_of_words = contains(macro, "HEADER") || contains(macro, "FUNC");
    const std::string subjects = replace_all(call.argument(0), "\\", " ");
    bool has_any = false;
    for (const std::string_view subject : is_list_of_words ? split_words(subjects) : split(subjects, ',')) {
      if (!platform_has(trim(subject))) continue;
      has_any = true;
      if (without_suffix(macro, "_ONCE").ends_with('S') && runs != Truth::no)
        record_check((contains(macro, "DECL") ? "HAVE_DECL_" : "HAVE_") + as_macro_name(trim(subject)), "1");
    }
    walk(call.argument(has_any ? 1 : 2), runs);
  }

  /// Each is `made` or `made:template`.
  void add_outputs(std::string_view list, bool is_config_header) {
    for (const std::string_view word : split_words(list)) {
      const auto made = resolve_path(directory_, before(word, ":"));
      if (!made || !is_header_path(*made)) continue;
      const auto path = contains(word, ":") ? resolve_path(directory_, after(word, ":")) : *made + ".in";
      const File* source = path ? repo_.find(*path) : nullptr;
      using enum HeaderTemplate::Form;
      if (source != nullptr) {
        build_.templates.try_emplace(
            *made, is_config_header ? HeaderTemplate{source, undefs, definitions_} : HeaderTemplate{source});
      } else if (is_config_header) {
        // `autoheader` writes a template that has every definition.
        build_.templates.try_emplace(*made, HeaderTemplate{&script_, values_only, definitions_});
      }
    }
  }

  const File& script_;
  const Repo& repo_;
  std::string directory_;
  Build& build_;
  const File* file_ = nullptr;
  std::set<const File*> visited_;
  M4Macros macros_;
  std::shared_ptr<TemplateValues> definitions_ = std::make_shared<TemplateValues>();
  int depth_ = 0;
  std::size_t walked_bytes_ = 0;
};

}  // namespace

void read_autoconf(const Repo& repo, std::string_view directory, Build& build) {
  const File* script = repo.find(join_path(directory, "configure.ac"));
  if (script == nullptr) script = repo.find(join_path(directory, "configure.in"));
  if (script == nullptr) return;
  if (build.file == nullptr) build.file = script;
  AutoconfWalker(*script, build).read_file(*script);
}

}  // namespace seamlint::cpp
