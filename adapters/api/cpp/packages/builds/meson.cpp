#include <algorithm>
#include <utility>

#include "adapters/api/cpp/packages/builds/branches.h"
#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/api/cpp/packages/builds/meson_values.h"
#include "adapters/api/cpp/packages/naming.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

std::string_view without_quotes(std::string_view token) {
  return without_suffix(without_prefix(token, "'"), "'");
}

/// Evaluates the statements in order. Headers count in every branch, while a variable has the value that a
/// build with default settings gives it.
class MesonWalker {
 public:
  MesonWalker(const Repo& repo, Build& build)
      : repo_(repo),
        build_(build),
        takes_headers_(build.headers.items.empty()),
        takes_soversions_(build.soversions.empty()) {}

  void read_file(const std::string& path) {
    const File* file = repo_.find(path);
    if (file == nullptr || !visited_.insert(file).second) return;
    const File* outer = std::exchange(file_, file);
    MesonTokens outer_tokens = std::exchange(tokens_, MesonTokens(file->text()));
    while (!tokens_.peek().empty()) statement();
    tokens_ = std::move(outer_tokens);
    file_ = outer;
  }

 private:
  std::string_view directory() const { return parent_path(file_->path()); }

  std::optional<std::string> path_of(const std::string& text) const {
    return text.starts_with('/') ? resolve_path("", "." + text) : resolve_path(directory(), text);
  }

  void statement() {
    if (follow_branch()) return;
    const bool appends = tokens_.peek(1) == "+" && tokens_.peek(2) == "=";
    if (!appends && (tokens_.peek(1) != "=" || tokens_.peek(2) == "="))
      return static_cast<void>(expression());
    const std::string_view name = tokens_.take();
    tokens_.take("+");
    tokens_.take("=");
    MesonValue value = expression();
    const auto [variable, is_new] = variables_.try_emplace(name, MesonValue::unknown());
    if (appends) return variable->second.combine("+", std::move(value));
    if (is_new || branches_.runs() != Truth::no) variable->second = std::move(value);
  }

  /// False at a statement that is no part of a block's frame.
  bool follow_branch() {
    if (tokens_.take("if")) {
      branches_.open(expression().holds());
    } else if (tokens_.take("foreach")) {
      while (!tokens_.peek().empty() && !tokens_.take(":")) variables_.erase(tokens_.take());
      branches_.open(Truth::unknown);
    } else if (tokens_.take("elif")) {
      branches_.turn(expression().holds());
    } else if (tokens_.take("else")) {
      branches_.turn(Truth::yes);
    } else if (tokens_.take("endif") || tokens_.take("endforeach")) {
      branches_.close();
    } else {
      return false;
    }
    return true;
  }

  MesonValue expression() {
    MesonValue value = alternatives();
    if (!tokens_.take("?")) return value;
    MesonValue first = alternatives();
    tokens_.take(":");
    MesonValue second = alternatives();
    if (value.holds() == Truth::unknown) return MesonValue::unknown();
    return value.holds() == Truth::yes ? first : second;
  }

  MesonValue alternatives() {
    MesonValue value = conjunction();
    while (tokens_.take("or")) value = MesonValue::flag(either(value.holds(), conjunction().holds()));
    return value;
  }

  MesonValue conjunction() {
    MesonValue value = comparison();
    while (tokens_.take("and")) value = MesonValue::flag(both(value.holds(), comparison().holds()));
    return value;
  }

  MesonValue comparison() {
    const bool is_negated = tokens_.take("not");
    MesonValue left = sum();
    if (is_negated) left = MesonValue::flag(negate(left.holds()));
    std::string operation;
    while (operation.size() < 5 && is_one_of(tokens_.peek(), {"=", "!", "<", ">", "in", "not"}))
      operation += tokens_.take();
    if (operation.empty()) return left;
    const MesonValue right = sum();
    if (!left.is_single() || !right.complete) return MesonValue::unknown();
    const Truth is_among = truth(has_item(right.items, left.text()));
    if (operation == "==" || (operation == "in" && right.is_list)) return MesonValue::flag(is_among);
    if (operation == "!=" || (operation == "notin" && right.is_list))
      return MesonValue::flag(negate(is_among));
    return MesonValue::unknown();
  }

  MesonValue sum() {
    MesonValue value = product();
    while (is_one_of(tokens_.peek(), {"+", "-"})) {
      const std::string_view operation = tokens_.take();
      value.combine(operation, product());
    }
    return value;
  }

  MesonValue product() {
    MesonValue value = operand();
    while (is_one_of(tokens_.peek(), {"*", "/", "%"})) {
      const std::string_view operation = tokens_.take();
      value.combine(operation, operand());
    }
    return value;
  }

  MesonValue operand() {
    const std::string_view token = tokens_.take();
    if (token.empty()) return MesonValue::unknown();
    if (depth_ == deepest_build_file) {
      lose_headers();
      return MesonValue::unknown();
    }
    ++depth_;
    MesonValue value = is_word_char(token[0]) && tokens_.take("(") ? call(token, arguments(")"))
                                                                   : literal_or_variable(token);
    for (bool is_first = true; is_one_of(tokens_.peek(), {".", "["}); is_first = false) {
      const bool is_call = tokens_.take() == ".";
      const std::string_view method = is_call ? tokens_.take() : "get";
      const MesonArguments given = arguments(is_call && tokens_.take("(") ? ")" : "]");
      // What is set under a condition that cannot be told is left out, as an absent dependency leaves it.
      const bool is_in_vain = method.starts_with("set") && branches_.runs() != Truth::yes;
      if (is_first && token == "meson") {
        value = about_project(method);
      } else {
        value = is_in_vain ? MesonValue::unknown() : afford(value.apply(method, given));
      }
    }
    --depth_;
    return value;
  }

  MesonValue literal_or_variable(std::string_view token) {
    if (is_digit(token[0])) return MesonValue::number(token);
    if (token[0] == '\'' || is_one_of(token, {"true", "false"})) return MesonValue::of(without_quotes(token));
    if (token == "[") return {arguments("]").positional, true};
    if (token == "(") {
      MesonValue value = arguments(")").positional;
      value.is_list = value.items.size() != 1;
      return value;
    }
    if (token == "{") {
      MesonValue dictionary = MesonValue::with_entries(nullptr);
      for (const auto& [key, value] : arguments("}").named) {
        // As `default_options` takes it.
        dictionary.items.push_back(fmt::format("{}={}", key, value.text()));
        if (value.is_single()) dictionary.entries->emplace(key, value.text());
      }
      return dictionary;
    }
    const auto known = variables_.find(token);
    return known != variables_.end() ? afford(known->second) : MesonValue::unknown();
  }

  MesonValue afford(const MesonValue& value) {
    if (expanded_bytes_ > most_expanded_bytes) return MesonValue::unknown();
    for (const std::string& item : value) expanded_bytes_ += item.size() + 1;
    return value;
  }

  MesonArguments arguments(std::string_view closer) {
    MesonArguments all;
    MesonValue* current = &all.positional;
    for (bool is_start = true; !tokens_.peek().empty() && !tokens_.take(closer);) {
      if (std::exchange(is_start, false) && tokens_.peek(1) == ":") {
        current = &all.named[without_quotes(tokens_.take())];
        tokens_.take();
      }
      current->append(expression());
      is_start = tokens_.take(",");
    }
    return all;
  }

  MesonValue about_project(std::string_view method) const {
    if (method == "project_name") return MesonValue::of(build_.name);
    if (method == "project_version" && build_.version) return MesonValue::of(build_.version->text);
    return method == "current_source_dir" ? MesonValue::of(fmt::format("/{}", directory()))
                                          : MesonValue::unknown();
  }

  MesonValue call(std::string_view name, MesonArguments given) {
    const Span span = file_->span_of(name);
    MesonValue& positional = given.positional;
    if (name == "files") {
      for (std::string& text : positional.items) text = "/" + path_of(text).value_or("");
      return std::move(positional);
    }
    if (name == "join_paths" && positional.complete) return MesonValue::of(join(positional.items, "/"));
    if (name == "option" && given.named.contains("value")) options_[positional.text()] = given.named["value"];
    if (name == "get_option" && options_.contains(positional.text()))
      return afford(options_[positional.text()]);
    if (name == "configuration_data") return MesonValue::with_entries(positional.entries);
    if (name == "configure_file") return configure_file(given);
    if (name == "project") project(given, span);
    if (name == "install_headers") install_headers(given);
    if (name == "install_subdir" && header_folder_in(given.text("install_dir"))) lose_headers();
    if (is_one_of(name, {"library", "shared_library", "both_libraries"})) add_soversion(given, span);
    for (const std::string& text : positional) {
      const auto path = is_one_of(name, {"subdir", "include_directories"}) ? path_of(text) : std::nullopt;
      if (path && name == "include_directories") build_.include_directories.push_back(*path);
      if (path && name == "subdir" && is_within(*path, directory()) &&
          !is_auxiliary_path(text + "/meson.build"))
        read_file(join_path(*path, "meson.build"));
    }
    return MesonValue::unknown();
  }

  /// Without a `soversion`, the first number of the library's `version` is that.
  void add_soversion(const MesonArguments& given, Span span) {
    const char* key = given.named.contains("soversion") ? "soversion" : "version";
    if (!takes_soversions_ || !given.named.contains(key)) return;
    const std::string text = given.text(key);
    const std::string_view stated = given.named.contains("soversion") ? text : before(text, ".");
    build_.soversions.push_back({std::string(stated.empty() ? "${soversion}" : stated), span});
  }

  MesonValue configure_file(MesonArguments& given) {
    if (given.text("output").empty()) return MesonValue::unknown();
    const std::string made = join_path(directory(), given.text("output"));
    if (!is_header_path(made)) return MesonValue::of("/" + made);
    const auto source = path_of(given.text("input"));
    const std::shared_ptr<TemplateValues>& values = given.named["configuration"].entries;
    if (const File* file = source ? repo_.find(*source) : nullptr) {
      build_.templates.try_emplace(made, HeaderTemplate{.file = file, .values = values});
    } else if (values && !given.named.contains("input")) {
      build_.templates.try_emplace(made, HeaderTemplate{file_, HeaderTemplate::Form::values_only, values});
    }
    const auto folder = header_folder_in(given.text("install_dir"));
    if (folder && takes_headers_) build_.headers.items.push_back({made, join_path(*folder, file_name(made))});
    return MesonValue::of("/" + made);
  }

  void lose_headers() {
    if (takes_headers_) build_.headers.complete = false;
  }

  void install_headers(const MesonArguments& given) {
    if (!given.positional.complete) lose_headers();
    const std::string folder =
        header_folder_in(given.named.contains("install_dir") ? given.text("install_dir")
                                                             : "include/" + given.text("subdir"))
            .value_or("");
    for (const std::string& text : given.positional) {
      const auto path = path_of(text);
      if (!takes_headers_ || !path || !is_header_path(*path)) continue;
      const bool keeps_folders = given.text("preserve_path") == "true" && is_within(*path, directory());
      build_.headers.items.push_back(
          {*path, join_path(folder, keeps_folders ? relative_path(*path, directory()) : file_name(*path))});
    }
  }

  void project(MesonArguments& given, Span span) {
    const std::vector<std::string>& words = given.positional.items;
    if (build_.name.empty() && !words.empty()) {
      build_.file = file_;
      build_.name = words[0];
      build_.has_c = std::find(words.begin() + 1, words.end(), "c") != words.end();
      build_.has_cpp = std::find(words.begin() + 1, words.end(), "cpp") != words.end();
    }
    std::string version = given.text("version");
    if (const File* file = version.starts_with('/') ? repo_.find(version.substr(1)) : nullptr) {
      version = trim(file->text());
      span = file->whole();
    }
    if (!build_.version && Version::parse(version)) build_.version = {version, span, "Meson's `project()`"};
    for (const std::string& option : given.named["default_options"]) {
      // The first of `gnu++17,c++17` is used where the compiler has it.
      const std::string_view first = before(option, ",");
      std::string& standard = option.starts_with("cpp_std=") ? build_.cpp_standard : build_.c_standard;
      if (is_one_of(before(first, "="), {"c_std", "cpp_std"}) && standard.empty())
        standard = first.substr(first.size() - 2);
    }
  }

  const Repo& repo_;
  Build& build_;
  bool takes_headers_;
  bool takes_soversions_;
  Branches branches_;
  std::map<std::string, MesonValue> options_ = {{"includedir", MesonValue::of("include")}};
  const File* file_ = nullptr;
  MesonTokens tokens_;
  int depth_ = 0;
  std::map<std::string_view, MesonValue> variables_;
  std::size_t expanded_bytes_ = 0;
  std::set<const File*> visited_;
};

}  // namespace

void read_meson(const Repo& repo, std::string_view directory, Build& build) {
  MesonWalker walker(repo, build);
  for (const char* name : {"meson.options", "meson_options.txt", "meson.build"})
    walker.read_file(join_path(directory, name));
}

}  // namespace seamlint::cpp
