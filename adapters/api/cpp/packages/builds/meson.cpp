#include <algorithm>
#include <utility>

#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/api/cpp/packages/naming.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

std::size_t end_of_string(std::string_view text, std::size_t at) {
  if (text.substr(at).starts_with("'''")) return std::min(text.find("'''", at + 3), text.size() - 3) + 3;
  for (++at; at < text.size() && text[at] != '\''; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

/// Words, strings with their quotes, and single characters.
class MesonTokens {
 public:
  MesonTokens() = default;
  explicit MesonTokens(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
      std::size_t end = at + 1;
      if (text[at] == '#') end = std::min(text.find('\n', at), text.size());
      if (text[at] == '\'') end = end_of_string(text, at);
      while (is_word_char(text[at]) && end < text.size() && is_word_char(text[end])) ++end;
      if (!is_space(text[at]) && text[at] != '#') all_.push_back(text.substr(at, end - at));
      at = end;
    }
  }

  /// Empty past the end.
  std::string_view peek(std::size_t ahead = 0) const {
    return next_ + ahead < all_.size() ? all_[next_ + ahead] : "";
  }
  std::string_view take() { return next_ < all_.size() ? all_[next_++] : ""; }
  bool take(std::string_view token) { return peek() == token && !take().empty(); }

 private:
  std::vector<std::string_view> all_;
  std::size_t next_ = 0;
};

/// A string, number or flag, or a flattened list of them. A file is a slash and its path in the repository.
struct MesonValue : Partial<std::string> {
  bool is_list = false;

  static MesonValue of(std::string_view text) { return {{{std::string(text)}}}; }
  static MesonValue unknown() { return {{.complete = false}}; }

  /// Empty unless it is known to be one.
  std::string text() const { return complete && items.size() == 1 ? items[0] : ""; }

  void append(MesonValue more) {
    std::ranges::move(more.items, std::back_inserter(items));
    complete = complete && more.complete;
  }

  /// Applies `+` or `/`.
  void combine(std::string_view operation, MesonValue right) {
    if (operation == "+" && (is_list || right.is_list)) return append(std::move(right));
    if (text().empty() || right.text().empty() || (parse_integer(text()) && parse_integer(right.text()))) {
      *this = unknown();
    } else {
      items[0] += (operation == "/" ? "/" : "") + right.text();
    }
  }
};

struct MesonArguments {
  MesonValue positional{{}, true};
  std::map<std::string_view, MesonValue> named;

  std::string text(std::string_view name) const { return named.contains(name) ? named.at(name).text() : ""; }
};

std::string_view without_quotes(std::string_view token) {
  return without_suffix(without_prefix(token, "'"), "'");
}

/// Evaluates the statements in order, through every branch.
class MesonWalker {
 public:
  MesonWalker(const Repo& repo, Build& build)
      : repo_(repo), build_(build), takes_headers_(build.headers.items.empty()) {}

  void enter(const std::string& directory) {
    const File* file = repo_.find(join_path(directory, "meson.build"));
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
    const bool appends = tokens_.peek(1) == "+" && tokens_.peek(2) == "=";
    if (!appends && (tokens_.peek(1) != "=" || tokens_.peek(2) == "="))
      return static_cast<void>(expression());
    MesonValue& variable = variables_.try_emplace(tokens_.take(), MesonValue::unknown()).first->second;
    tokens_.take("+");
    tokens_.take("=");
    if (appends) return variable.combine("+", expression());
    variable = expression();
  }

  MesonValue expression() {
    MesonValue value = operand();
    while (is_one_of(tokens_.peek(), {"+", "/"})) {
      const std::string_view operation = tokens_.take();
      value.combine(operation, operand());
    }
    // The rest of any other operation is read as if it stood alone.
    if (is_one_of(tokens_.peek(), {"?", "=", "!", "<", ">", "-", "*", "%", "and", "or", "in", "not"}))
      value.complete = false;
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
      const std::string_view method = tokens_.take() == "." ? tokens_.take() : "";
      arguments(!method.empty() && tokens_.take("(") ? ")" : "]");
      value = is_first && token == "meson" ? about_project(method) : MesonValue::unknown();
    }
    --depth_;
    return value;
  }

  MesonValue literal_or_variable(std::string_view token) {
    if (token[0] == '\'' || is_digit(token[0]) || token == "true")
      return MesonValue::of(without_quotes(token));
    if (token == "[") return arguments("]").positional;
    if (token == "(") {
      MesonValue value = arguments(")").positional;
      value.is_list = value.items.size() != 1;
      return value;
    }
    if (token == "{") {
      // As `default_options` takes it.
      MesonValue settings{{}, true};
      for (const auto& [key, value] : arguments("}").named)
        settings.items.push_back(fmt::format("{}={}", key, value.text()));
      return settings;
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
    if (name == "get_option" && positional.text() == "includedir") return MesonValue::of("include");
    if (name == "configure_file") return configure_file(given);
    if (name == "project") project(given, span);
    if (name == "install_headers") install_headers(given);
    if (name == "install_subdir" && header_folder_in(given.text("install_dir"))) lose_headers();
    if (given.named.contains("soversion") && !build_.soversion)
      build_.soversion = {given.text("soversion").empty() ? "${soversion}" : given.text("soversion"), span};
    for (const std::string& text : positional) {
      const auto path = is_one_of(name, {"subdir", "include_directories"}) ? path_of(text) : std::nullopt;
      if (path && name == "include_directories") build_.include_directories.push_back(*path);
      if (path && name == "subdir" && is_within(*path, directory()) &&
          !is_auxiliary_path(text + "/meson.build"))
        enter(*path);
    }
    return MesonValue::unknown();
  }

  MesonValue configure_file(const MesonArguments& given) {
    if (given.text("output").empty()) return MesonValue::unknown();
    const std::string made = join_path(directory(), given.text("output"));
    const auto source = path_of(given.text("input"));
    const File* file = source ? repo_.find(*source) : nullptr;
    if (file != nullptr && is_header_path(made)) build_.templates.try_emplace(made, file);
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
  const File* file_ = nullptr;
  MesonTokens tokens_;
  int depth_ = 0;
  std::map<std::string_view, MesonValue> variables_;
  std::size_t expanded_bytes_ = 0;
  std::set<const File*> visited_;
};

}  // namespace

void read_meson(const Repo& repo, std::string_view directory, Build& build) {
  MesonWalker(repo, build).enter(std::string(directory));
}

}  // namespace seamlint::cpp
