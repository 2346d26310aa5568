#include <algorithm>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/documents.h"
#include "adapters/sources/tasks/tox.h"
#include "adapters/sources/tasks/tox_names.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::tasks {
namespace {

std::string setting_key(std::string_view written) { return replace_all(to_lower(written), "_", ""); }

class ToxParser {
 public:
  explicit ToxParser(ToxConfig& config) : config_(config) {}

  /// `embedded_at` is the place of a text that is itself a TOML string.
  void read_ini(const Document& document, Span embedded_at = {}) {
    config_.is_complete &= !document.problem;
    for (const Node& node : document.root().entries()) {
      ToxConfig::Section section;
      for (const Node& setting : node.entries())
        section[setting_key(setting.key)] = ini_lines(setting, embedded_at);
      add_section(node.key == "tox:tox" ? "tox" : node.key, section,
                  embedded_at ? embedded_at : node.key_span);
    }
  }

  void read_toml(const Node& table) {
    add_section("tox", toml_section(table), table.span);
    add_section("testenv", toml_section(table["env_run_base"]), table.span);
    for (const Node& environment : table["env"].entries()) {
      add_section("testenv:" + environment.key, toml_section(environment), environment.key_span);
    }
    ToxConfig::Section& by_python = config_.sections["gh"];
    for (const Node& entry : table["gh"]["python"].entries()) add_toml_lines(entry, by_python["python"]);
    // Templates generate environments from lists of factors.
    config_.is_complete &= !table["env_base"];
  }

  void finish() {
    for (const ToxConfig::Line& line : config_.sections["tox"]["envlist"]) add_defaults(line.text, line.span);
    // The tox-gh plugins pick environments by the job's Python.
    for (const std::string_view plugin : {"gh", "gh-actions"}) {
      for (const ToxConfig::Line& line : config_.sections[std::string(plugin)]["python"]) {
        const std::string_view names = after_last(after_last(line.text, "="), ":");
        plugin == "gh" ? add_defaults(names, line.span) : add_factors(names);
      }
    }
    for (const ToxConfig::Line& line : config_.sections["tox"]["labels"])
      add_factors(after_last(line.text, "="));
  }

 private:
  std::vector<std::string> names_in(std::string_view list) {
    std::optional<std::vector<std::string>> names =
        size_ > max_plan_size ? std::nullopt : expand_tox_names(list);
    if (names) size_ += names->size() * sizeof(Task);
    config_.is_complete &= names && !contains(list, "{[") && !contains(list, "{env:") && is_known(list);
    return std::move(names).value_or(std::vector<std::string>());
  }

  void add_factors(std::string_view list) {
    for (const std::string& name : names_in(list)) {
      for (const std::string_view factor : split(name, '-'))
        config_.factors.emplace(without_prefix(factor, "!"));
    }
  }

  void add_environment(const std::string& name, Span span) {
    if (named_.insert(name).second) config_.environments.push_back({"tox", name, span});
    add_factors(name);
  }

  void add_defaults(std::string_view list, Span span) {
    for (const std::string& name : names_in(list)) {
      add_environment(name, span);
      config_.defaults.push_back(name);
    }
  }

  void add_section(const std::string& name, const ToxConfig::Section& section, Span span) {
    config_.sections[name] = section;
    if (!name.starts_with("testenv:")) return;
    std::size_t size = 0;
    for (const auto& [key, lines] : section) {
      for (const ToxConfig::Line& line : lines) size += sizeof(line) + line.text.size();
    }
    for (const std::string& environment : names_in(after(name, ":"))) {
      size_ += size;
      config_.is_complete &= size_ <= max_plan_size;
      if (size_ > max_plan_size) return;
      add_environment(environment, span);
      config_.sections["testenv:" + environment].insert(section.begin(), section.end());
    }
  }

  std::vector<ToxConfig::Line> ini_lines(const Node& setting, Span embedded_at) {
    std::vector<ToxConfig::Line> lines;
    const bool is_name_list = setting_key(setting.key) == "envlist";
    bool continues = false;
    std::ptrdiff_t open_braces = 0;
    for (const std::string_view written : split_lines(setting.text)) {
      const std::string_view line = trim(before(written, " #"));
      if (line.empty() || line.starts_with('#')) continue;
      const std::string_view condition = factor_condition(line);
      const std::string_view text = without_suffix(condition.empty() ? line : trim(after(line, ":")), "\\");
      add_factors(condition);
      if (continues) {
        lines.back().text += fmt::format(" {}", text);
      } else {
        const std::size_t offset = text.data() - setting.text.data();
        lines.push_back({std::string(condition), std::string(text),
                         embedded_at ? embedded_at : setting.span_of(offset, offset + text.size())});
      }
      open_braces += std::ranges::count(text, '{') - std::ranges::count(text, '}');
      continues = line.ends_with('\\') || (is_name_list && open_braces > 0);
    }
    return lines;
  }

  ToxConfig::Section toml_section(const Node& table) {
    ToxConfig::Section section;
    for (const Node& setting : table.entries()) {
      add_conditions(setting);
      std::vector<ToxConfig::Line>& lines = section[setting_key(setting.key)];
      if (!setting.key.starts_with("commands")) {
        add_toml_lines(setting, lines);
        continue;
      }
      for (const Node& command : setting.one_or_many())
        lines.push_back({"", toml_command(command), command.span});
    }
    return section;
  }

  static void add_toml_lines(const Node& setting, std::vector<ToxConfig::Line>& lines) {
    for (const Node& item : setting.one_or_many()) {
      if (item.is_map() && setting.key == "labels") continue;
      lines.push_back({"", item.is_scalar() ? item.text : std::string{Text::unknown_mark}, item.span});
    }
  }

  /// A replacement table may test `factor.NAME`.
  void add_conditions(const Node& node) {
    for (std::string_view rest = node["condition"].text; contains(rest, "factor.");) {
      rest = after(rest, "factor.");
      config_.factors.emplace(rest.begin(), std::find_if_not(rest.begin(), rest.end(), is_word_char));
    }
    for (const Node& child : node.children) add_conditions(child);
  }

  /// The command as an INI file would have it.
  static std::string toml_command(const Node& command) {
    std::vector<std::string> words;
    for (const Node& word : command.one_or_many()) {
      if (word["replace"].text == "posargs") {
        words.push_back(fmt::format("{{posargs:{}}}", toml_command(word["default"])));
      } else if (!word.is_scalar()) {
        words.push_back({Text::unknown_mark});
      } else {
        const bool is_bare = word.text == "-" || word.text.starts_with("{posargs");
        words.push_back(is_bare ? word.text : quote_words({Text::of(word.text)}).value);
      }
    }
    return join(words, " ");
  }

  ToxConfig& config_;
  std::set<std::string> named_;
  /// Of the names that braces have given, and of their copies of sections.
  std::size_t size_ = 0;
};

}  // namespace

ToxConfig::ToxConfig(const File& source) : file(&source) {
  const std::string_view name = file_name(source.path());
  const bool is_shared = name == "setup.cfg" || name == "pyproject.toml";
  exists = !is_shared || contains(source.text(), name == "setup.cfg" ? "[tox:tox]" : "tool.tox");
  if (!exists) return;
  ToxParser parser(*this);
  if (extension(name) != ".toml") {
    parser.read_ini(ini_of(source));
  } else {
    const Document& document = toml_of(source);
    const Node& table = is_shared ? document.root()["tool"]["tox"] : document.root();
    is_complete = !document.problem;
    exists = table || document.problem;
    if (const Node& legacy = table["legacy_tox_ini"]) {
      parser.read_ini(parse_ini(TextSource(source.path(), legacy.text)), legacy.span);
    } else {
      parser.read_toml(table);
    }
  }
  parser.finish();
}

const ToxConfig* tox_config_for(const Repo& repo, std::string_view directory) {
  for (;; directory = parent_path(directory)) {
    const ToxConfig* bare = nullptr;
    for (const std::string_view name : {"tox.ini", "setup.cfg", "pyproject.toml", "tox.toml"}) {
      const File* file = repo.find(join_path(directory, name));
      const ToxConfig* config = file != nullptr ? &file->get<ToxConfig>() : nullptr;
      if (config == nullptr || !config->exists) continue;
      // A `tox.ini` may be there only for the sections of other tools.
      if (!config->environments.empty()) return config;
      if (bare == nullptr) bare = config;
    }
    if (bare != nullptr || directory.empty()) return bare;
  }
}

}  // namespace seamlint::tasks
