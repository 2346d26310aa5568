#include "adapters/sources/tasks/justfile.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "adapters/core/formats/command_line.h"
#include "adapters/core/formats/unknown_text.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::tasks {
namespace {

constexpr std::size_t max_just_imports = 200;
constexpr std::size_t max_just_value_size = 4096;

bool is_just_name_char(char c) { return is_word_char(c) || c == '-'; }

/// The content of `'x'` or `"x"`; nothing for any other expression.
std::optional<std::string_view> just_string(std::string_view text) {
  text = trim(text);
  if (text.size() < 2 || (text[0] != '"' && text[0] != '\'')) return std::nullopt;
  const std::string_view content = before(text.substr(1), text.substr(0, 1));
  const std::string_view rest = trim(text.substr(std::min(content.size() + 2, text.size())));
  return rest.empty() || rest.starts_with('#') ? std::optional(content) : std::nullopt;
}

/// The names of a recipe's header and its `:`, less strings, comments, and all in brackets but a first name.
std::vector<std::string_view> header_words(std::string_view header) {
  std::vector<std::string_view> words;
  int depth = 0;
  for (std::size_t at = 0; at < header.size() && header[at] != '#';) {
    const char c = header[at];
    std::size_t end = at + 1;
    if (c == '"' || c == '\'' || c == '`') end = std::min(header.find(c, end), header.size()) + 1;
    while (is_just_name_char(c) && end < header.size() && is_just_name_char(header[end])) ++end;
    const char previous = at > 0 ? header[at - 1] : ' ';
    const bool is_name = is_just_name_char(c) && previous != '=' && (depth == 0 || previous == '(');
    if (is_name || (c == ':' && depth == 0)) words.push_back(header.substr(at, end - at));
    depth += int(c == '(') - int(c == ')');
    at = end;
  }
  return words;
}

class JustfileParser {
 public:
  explicit JustfileParser(Justfile& justfile) : justfile_(justfile) {}

  void read(const File& file) {
    if (!imported_.insert(&file).second) return;
    if (imported_.size() > max_just_imports || !file.is_readable()) {
      justfile_.is_complete = false;
      return;
    }
    std::string_view open_quotes;
    for (const std::string_view line : logical_lines(file.text())) {
      if (!open_quotes.empty()) {
        if (contains(line, open_quotes)) open_quotes = {};
      } else if (line.empty() || is_space(line[0])) {
        if (recipe_ != nullptr && !trim(line).empty()) recipe_->body.push_back(file.span_of(trim(line)));
      } else {
        recipe_ = nullptr;
        read_item(line, file);
        for (const std::string_view quotes : {"'''", R"(""")", "```"}) {
          if (contains(line, quotes) && !contains(after(line, quotes), quotes)) open_quotes = quotes;
        }
      }
    }
  }

  void finish() {
    for (JustRecipe& recipe : justfile_.recipes) {
      recipe.directory = fmt::format("{}/{}", directory_, recipe.directory);
      recipe.is_script |= !recipe.body.empty() && recipe.body[0].text().starts_with("#!");
    }
  }

 private:
  void read_item(std::string_view line, const File& file) {
    if (line.starts_with('#')) return;
    if (line.starts_with('[')) return read_attributes(line);
    const std::vector<std::string_view> words = header_words(line);
    if (words.empty()) return;
    const auto colon = std::ranges::find(words, ":");
    const bool assigns = colon != words.end() && line.substr(colon->data() - line.data()).starts_with(":=");
    if (colon != words.end() && !assigns) return read_recipe(words, file);
    const std::string_view value = assigns ? trim(after(line, ":=")) : "";
    const std::string_view name = colon != words.begin() ? colon[-1] : "";
    if (words[0] == "set") {
      read_setting(name, value);
    } else if (assigns && words[0] == "alias") {
      justfile_.aliases.emplace(name, before(value, " "));
    } else if (const auto text = just_string(value); text && text->size() <= max_just_value_size) {
      justfile_.variables.emplace(name, *text);
    } else if (words[0] == "mod" && words.size() > 1) {
      justfile_.modules.emplace(words[1]);
    } else if (words[0] == "import") {
      const auto path = resolve_path(parent_path(file.path()), just_string(after(line, " ")).value_or("/"));
      const File* other = path ? file.repo().find(*path) : nullptr;
      justfile_.is_complete &= other != nullptr;
      if (other != nullptr) read(*other);
    }
    next_ = {};
  }

  void read_setting(std::string_view name, std::string_view value) {
    if (name == "fallback" && value != "false") justfile_.is_complete = false;
    if (name == "working-directory") directory_ = just_string(value).value_or(unknown_text);
    if (name == "shell") {
      justfile_.has_posix_shell =
          shell::is_posix_shell(just_string(before(after(value, "["), ",")).value_or(""));
    }
  }

  void read_attributes(std::string_view line) {
    const std::string_view inner = before(line.substr(1), "]");
    const std::string_view argument =
        without_suffix(inner.substr(std::min(inner.find_first_of("'\""), inner.size())), ")");
    if (contains(inner, "no-cd")) next_.directory = unknown_text;
    if (inner.starts_with("working-directory"))
      next_.directory = just_string(argument).value_or(unknown_text);
    if (inner.starts_with("script")) next_.is_script = true;
  }

  void read_recipe(const std::vector<std::string_view>& words, const File& file) {
    const auto colon = std::ranges::find(words, ":");
    if (colon == words.begin()) return;
    recipe_ = &justfile_.recipes.emplace_back(std::exchange(next_, {}));
    recipe_->task = {"just", std::string(words[0]), file.span_of(words[0])};
    recipe_->parameters.assign(words.begin() + 1, colon);
    recipe_->dependencies.assign(colon + 1, words.end());
    justfile_.by_name[recipe_->task.name] = recipe_;
  }

  Justfile& justfile_;
  std::set<const File*> imported_;
  JustRecipe* recipe_ = nullptr;
  /// What attributes have said of the recipe to come.
  JustRecipe next_;
  std::string directory_ = ".";
};

std::string interpolate(std::string_view line, const Justfile& justfile, const JustRecipe& recipe) {
  std::string text;
  for (; contains(line, "{{"); line = after(after(line, "{{"), "}}")) {
    const std::string_view name = trim(before(after(line, "{{"), "}}"));
    const auto variable = justfile.variables.find(name);
    const bool is_set = variable != justfile.variables.end() && !has_item(recipe.parameters, name);
    text += before(line, "{{");
    text += is_set ? std::string_view(variable->second) : unknown_text;
    if (text.size() > max_plan_size) break;
  }
  return text += line;
}

void add_just_recipe(const Justfile& justfile, const JustRecipe& recipe, Plan& plan) {
  const std::string_view first = recipe.body.empty() ? "" : recipe.body[0].text();
  const bool is_shell = recipe.is_script ? std::ranges::any_of(split_words(first), shell::is_posix_shell)
                                         : justfile.has_posix_shell;
  plan.is_complete &= is_shell;
  if (!is_shell) return;
  for (const Span& line : recipe.body) {
    const std::string text = interpolate(line.text(), justfile, recipe);
    if (!plan.has_room_for(text)) return;
    const std::size_t flags = recipe.is_script ? 0 : std::min(text.find_first_not_of("@-"), text.size());
    if (!recipe.is_script || &line == recipe.body.data()) {
      plan.recipes.push_back({{.written = line}, recipe.directory, contains(text.substr(0, flags), "-")});
    }
    append_lines(plan.recipes.back().script, std::string_view(text).substr(flags), line);
  }
}

}  // namespace

Justfile::Justfile(const File& source) {
  JustfileParser parser(*this);
  parser.read(source);
  parser.finish();
}

const JustRecipe* Justfile::find(std::string_view name) const {
  const auto alias = aliases.find(name);
  const auto found = by_name.find(alias != aliases.end() ? alias->second : name);
  return found != by_name.end() ? found->second : nullptr;
}

Plan Justfile::own_plan(const JustRecipe& recipe) const {
  Plan plan;
  add_just_recipe(*this, recipe, plan);
  return plan;
}

Plan Justfile::plan(const JustRecipe* recipe) const {
  Plan plan{.is_complete = is_complete};
  if (recipes.empty()) return plan;
  // Each recipe with the number of its dependencies that are done.
  std::vector<std::pair<const JustRecipe*, std::size_t>> open{{recipe != nullptr ? recipe : &recipes[0], 0}};
  std::set<const JustRecipe*> seen{open[0].first, nullptr};
  while (!open.empty()) {
    auto& [current, done] = open.back();
    if (done == current->dependencies.size()) {
      add_just_recipe(*this, *current, plan);
      open.pop_back();
    } else if (const JustRecipe* next = find(current->dependencies[done++]); seen.insert(next).second) {
      open.emplace_back(next, 0);
    }
  }
  return plan;
}

bool is_justfile_name(std::string_view name) {
  return equals_ignoring_case(without_prefix(name, "."), "justfile");
}

const File* justfile_above(const Repo& repo, std::string_view directory) {
  for (;; directory = parent_path(directory)) {
    for (const std::string_view name : {"justfile", "Justfile", ".justfile", "JUSTFILE"}) {
      if (const File* file = repo.find(join_path(directory, name))) return file;
    }
    if (directory.empty()) return nullptr;
  }
}

}  // namespace seamlint::tasks
