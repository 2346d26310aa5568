#include <algorithm>

#include "adapters/cpp/build.h"
#include "adapters/cpp/naming.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

using MesonTokens = std::vector<std::string_view>;

std::size_t end_of_string(std::string_view text, std::size_t at) {
  if (text.substr(at).starts_with("'''")) return std::min(text.find("'''", at + 3), text.size() - 3) + 3;
  for (++at; at < text.size() && text[at] != '\''; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

MesonTokens meson_tokens(std::string_view text) {
  MesonTokens tokens;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at + 1;
    if (text[at] == '#') end = std::min(text.find('\n', at), text.size());
    if (text[at] == '\'') end = end_of_string(text, at);
    while (is_word_char(text[at]) && end < text.size() && is_word_char(text[end])) ++end;
    if (!is_space(text[at]) && text[at] != '#') tokens.push_back(text.substr(at, end - at));
    at = end;
  }
  return tokens;
}

/// The strings of an argument or a variable. Incomplete if it is more than literals and lists of them.
using MesonValue = Partial<std::string>;

struct MesonCall {
  MesonValue positional;
  std::map<std::string_view, MesonValue> named;

  std::string first(std::string_view name) const {
    const auto found = named.find(name);
    return found == named.end() || !found->second.complete || found->second.items.empty()
               ? ""
               : found->second.items[0];
  }
};

class MesonWalker {
 public:
  MesonWalker(const Repo& repo, Build& build)
      : repo_(repo), build_(build), takes_headers_(build.headers.items.empty()) {}

  void enter(const std::string& directory) {
    const File* file = repo_.find(join_path(directory, "meson.build"));
    if (file == nullptr || !visited_.insert(file).second) return;
    const MesonTokens tokens = meson_tokens(file->text());
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
      if (!is_word_char(tokens[at][0])) continue;
      const bool appends = tokens[at + 1] == "+" && tokens[at + 2] == "=";
      if (appends || (tokens[at + 1] == "=" && tokens[at + 2] != "=")) {
        std::size_t next = at + (appends ? 3 : 2);
        MesonValue value = appends ? variables_[tokens[at]] : MesonValue();
        read_value(tokens, next, directory, value);
        variables_[tokens[at]] = std::move(value);
      } else if (tokens[at + 1] == "(") {
        run(tokens[at], read_call(tokens, at + 2, directory), directory, file->span_of(tokens[at]));
      }
    }
  }

 private:
  /// What `files()` gives starts with a slash, and then from the root of the repository.
  void read_value(const MesonTokens& tokens, std::size_t& at, const std::string& directory,
                  MesonValue& value) const {
    std::vector<bool> open_is_files;
    do {
      if (at >= tokens.size()) return;
      const std::string_view token = tokens[at++];
      if (token == "[" || token == "(") {
        open_is_files.push_back(tokens[at - 2] == "files" ||
                                (!open_is_files.empty() && open_is_files.back()));
      } else if ((token == "]" || token == ")") && !open_is_files.empty()) {
        open_is_files.pop_back();
      } else if (token.starts_with('\'')) {
        const std::string_view text = without_suffix(token.substr(1), "'");
        value.items.push_back(!open_is_files.empty() && open_is_files.back()
                                  ? "/" + join_path(directory, text)
                                  : std::string(text));
      } else if (token == "true") {
        value.items.emplace_back(token);
      } else if (const auto known = variables_.find(token);
                 known != variables_.end() && value.items.size() < most_items) {
        value.items.insert(value.items.end(), known->second.begin(), known->second.end());
        value.complete = value.complete && known->second.complete;
      } else if (!is_one_of(token, {",", "files"})) {
        value.complete = false;
      }
    } while (!open_is_files.empty() ||
             (at < tokens.size() && is_one_of(tokens[at], {"(", ".", "/", "+", "["})));
  }

  MesonCall read_call(const MesonTokens& tokens, std::size_t at, const std::string& directory) const {
    MesonCall call;
    MesonValue* value = &call.positional;
    while (at + 1 < tokens.size() && tokens[at] != ")") {
      if (tokens[at + 1] == ":") {
        value = &call.named[tokens[at]];
        at += 2;
      }
      read_value(tokens, at, directory, *value);
    }
    return call;
  }

  static std::optional<std::string> path_of(const std::string& text, const std::string& directory) {
    return text.starts_with('/') ? resolve_path("", text.substr(1)) : resolve_path(directory, text);
  }

  void run(std::string_view name, const MesonCall& call, const std::string& directory, Span span) {
    if (name == "project") return project(call, span);
    if (const std::string soversion = call.first("soversion"); !soversion.empty() && !build_.soversion)
      build_.soversion = {soversion, span};
    if (name == "configure_file") {
      const auto source = path_of(call.first("input"), directory);
      const File* file = source ? repo_.find(*source) : nullptr;
      if (file != nullptr && is_header_path(call.first("output")))
        build_.templates.try_emplace(join_path(directory, call.first("output")), file);
    }
    if (name == "install_headers" && takes_headers_ && !call.positional.complete)
      build_.headers.complete = false;
    for (const std::string& text : call.positional) {
      const auto path = path_of(text, directory);
      if (!path) continue;
      if (name == "subdir" && is_within(*path, directory) && !is_auxiliary_path(text + "/meson.build"))
        enter(*path);
      if (name == "include_directories") build_.include_directories.push_back(*path);
      if (name == "install_headers" && takes_headers_ && is_header_path(*path)) {
        const bool keeps_folders = call.first("preserve_path") == "true" && is_within(*path, directory);
        build_.headers.items.push_back(
            {*path, join_path(call.first("subdir"),
                              keeps_folders ? relative_path(*path, directory) : file_name(*path))});
      }
    }
  }

  void project(const MesonCall& call, Span span) {
    const std::vector<std::string>& words = call.positional.items;
    if (build_.name.empty() && !words.empty()) {
      build_.file = &file_of(span);
      build_.name = words[0];
      build_.has_c = std::find(words.begin(), words.end(), "c") != words.end();
      build_.has_cpp = std::find(words.begin(), words.end(), "cpp") != words.end();
    }
    if (!build_.version && Version::parse(call.first("version")))
      build_.version = {call.first("version"), span, "Meson's `project()`"};
    if (!call.named.contains("default_options")) return;
    for (const std::string& option : call.named.at("default_options")) {
      std::string& standard = option.starts_with("cpp_std=") ? build_.cpp_standard : build_.c_standard;
      if (contains(option, "_std=") && standard.empty()) standard = option.substr(option.size() - 2);
    }
  }

  /// A list can double with each assignment.
  static constexpr std::size_t most_items = 100'000;

  const Repo& repo_;
  Build& build_;
  bool takes_headers_;
  std::map<std::string_view, MesonValue> variables_;
  std::set<const File*> visited_;
};

}  // namespace

void read_meson(const Repo& repo, std::string_view directory, Build& build) {
  MesonWalker(repo, build).enter(std::string(directory));
}

}  // namespace seamlint::cpp
