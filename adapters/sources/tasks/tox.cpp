#include "adapters/sources/tasks/tox.h"

#include <algorithm>

#include "adapters/sources/tasks/tox_names.h"
#include "base/lists.h"
#include "base/strings_of.h"
#include "base/text.h"

namespace seamlint::tasks {
namespace {

constexpr int max_substitution_depth = 16;
/// Settings that keep doubling would take for ever.
constexpr int max_substitutions = 10'000;

std::size_t closing_brace(std::string_view text, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    depth += int(text[at] == '{') - int(text[at] == '}');
    if (depth == 0) return at;
  }
  return std::string_view::npos;
}

/// The settings of one environment.
class ToxEnvironment {
 public:
  /// For an unknown selection, it stands for every environment that has the same section.
  ToxEnvironment(const ToxConfig& config, std::string_view name, const ToxSelection& selection, Plan& plan)
      : config_(config), name_(name), selection_(selection), plan_(plan) {}

  void add_to_plan() {
    for (const ToxConfig::Line& line : setting("basepython"))
      plan_.environments.push_back(Text::of(line.text, line.span));
    const std::vector<ToxConfig::Line> directory = setting("changedir");
    for (const std::string_view key : {"commandspre", "commands", "commandspost"}) {
      for (const ToxConfig::Line& line : setting(key)) {
        const std::string_view command = trim(line.text);
        const bool may_fail = command.starts_with('-') || command.starts_with('!');
        plan_.recipes.push_back({Text::of(command.substr(may_fail ? 1 : 0), line.span),
                                 directory.empty() ? "." : directory.back().text, may_fail});
      }
    }
  }

 private:
  std::vector<ToxConfig::Line> setting(std::string_view key) {
    std::vector<std::string> sections = {fmt::format("testenv:{}", name_), "testenv"};
    if (const auto* bases = find(sections[0], "base")) {
      for (const ToxConfig::Line& base : *bases) sections.insert(sections.end() - 1, base.text);
    }
    for (const std::string& section : sections) {
      if (find(section, key) != nullptr) return lines_of(section, key, 0);
    }
    return {};
  }

  const std::vector<ToxConfig::Line>* find(std::string_view section, std::string_view key) const {
    const auto settings = config_.sections.find(section);
    if (settings == config_.sections.end()) return nullptr;
    const auto lines = settings->second.find(key);
    return lines == settings->second.end() ? nullptr : &lines->second;
  }

  std::vector<ToxConfig::Line> lines_of(std::string_view section, std::string_view key, int depth) {
    std::vector<ToxConfig::Line> lines;
    for (const ToxConfig::Line& line : *find(section, key)) {
      if (!plan_.has_room_for(line.text)) break;
      if (!selection_.is_unknown && !line.condition.empty() && !meets_condition(name_, line.condition))
        continue;
      const std::string expanded = substitute(line.text, depth);
      for (const std::string_view text : split_lines(expanded))
        lines.push_back({"", std::string(text), line.span});
    }
    return lines;
  }

  std::string substitute(std::string_view text, int depth) {
    std::string result;
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
      const std::size_t close = closing_brace(text, open);
      if (close == std::string_view::npos) break;
      result += text.substr(0, open);
      result += replacement(text.substr(open + 1, close - open - 1), depth + 1);
      text.remove_prefix(close + 1);
    }
    return result += text;
  }

  std::string replacement(std::string_view body, int depth) {
    if (depth > max_substitution_depth || ++substitutions_ > max_substitutions) return {Text::unknown_mark};
    const std::string name = replace_all(before(body, ":"), "_", "");
    if (name == "posargs") {
      return selection_.arguments.empty() ? substitute(after(body, ":"), depth)
                                          : quote_words(selection_.arguments).value;
    }
    if (is_one_of(name, {"envpython", "basepython"})) return "python";
    if (is_one_of(name, {"toxinidir", "toxroot"})) return ".";
    if (name == "envname" && !selection_.is_unknown) return std::string(name_);
    if (name == "/") return "/";
    const std::string_view section = before(without_prefix(body, "["), "]");
    const std::string key = replace_all(to_lower(after(body, "]")), "_", "");
    if (!body.starts_with('[') || find(section, key) == nullptr) return {Text::unknown_mark};
    std::vector<std::string> texts;
    for (ToxConfig::Line& line : lines_of(section, key, depth)) texts.push_back(std::move(line.text));
    return join(texts, "\n");
  }

  const ToxConfig& config_;
  std::string_view name_;
  const ToxSelection& selection_;
  Plan& plan_;
  int substitutions_ = 0;
};

std::vector<std::string> selected_names(const ToxConfig& config, const ToxSelection& selection) {
  std::vector<std::string> names = strings_of(selection.names, &Text::value);
  const bool wants_all = has_item(names, "ALL");
  for (const Task& environment : config.environments) {
    const auto is_met = [&](const std::string& condition) {
      return meets_condition(environment.name, condition);
    };
    if (wants_all || std::ranges::any_of(selection.conditions, is_met)) {
      names.push_back(environment.name);
    }
  }
  if (!selection.names.empty() || !selection.conditions.empty()) return names;
  return config.defaults.empty() ? std::vector<std::string>{"py"} : config.defaults;
}

/// The environments of a large matrix mostly run the same commands.
void drop_repeats(std::vector<Recipe>& recipes) {
  std::set<std::pair<std::string, std::string>> seen;
  std::erase_if(recipes, [&](const Recipe& recipe) {
    return !seen.emplace(recipe.script.value, recipe.directory).second;
  });
}

}  // namespace

Plan ToxConfig::plan(const ToxSelection& selection) const {
  Plan plan{.is_complete = is_complete};
  const auto add = [&](std::string_view name) {
    if (plan.has_room_for(name)) ToxEnvironment(*this, name, selection, plan).add_to_plan();
  };
  if (selection.is_unknown) {
    add("");
    for (const Task& environment : environments) {
      plan.environments.push_back(Text::of(environment.name, environment.span));
      if (sections.contains("testenv:" + environment.name)) add(environment.name);
    }
  } else {
    for (const std::string& name : selected_names(*this, selection)) {
      plan.environments.push_back(Text::of(name, file->whole()));
      add(name);
    }
  }
  if (selection.is_unknown || plan.size > max_plan_size)
    plan.environments.push_back(Text::unknown_at(file->whole()));
  drop_repeats(plan.recipes);
  return plan;
}

}  // namespace seamlint::tasks
