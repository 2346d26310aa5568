#include "adapters/links/runtime/spring.h"

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/image/follower.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::runtime {
namespace {

using shell::Text;

void flatten(const Node& node, const std::string& key, std::vector<SpringProperty>& properties) {
  if (node.is_scalar()) properties.push_back({key, node.span});
  for (const Node& child : node.children) {
    flatten(child, child.key.empty() ? key : key.empty() ? child.key : key + "." + child.key, properties);
  }
}

/// The documents of one file, each as its properties.
struct SpringFile {
  explicit SpringFile(const File& file) {
    if (!file.path().ends_with(".properties")) {
      // Maven fills in `@name@`, which is no YAML, so a problem is not the user's.
      const Document document = parse_yaml(file);
      is_complete = !document.problem;
      for (const Node& root : document.roots) flatten(root, "", documents.emplace_back());
      return;
    }
    documents.emplace_back();
    for (const std::string_view line : split_lines(file.text())) {
      if (trim(line) == "#---") documents.emplace_back();
      const std::size_t separator = line.find_first_of("=:");
      if (separator == std::string_view::npos || trim(line).starts_with('#') || trim(line).starts_with('!'))
        continue;
      const std::string_view value = trim(line.substr(separator + 1));
      documents.back().push_back({std::string(trim(line.substr(0, separator))),
                                  file.span_of(value.empty() ? line.substr(separator, 0) : value)});
    }
  }

  std::vector<std::vector<SpringProperty>> documents;
  bool is_complete = true;
};

/// What an option or a variable says of a key.
Fact<Text> outer_value(const Run& run, std::string_view key) {
  for (const Text& word : run.command.arguments) {
    const bool names_it = word.value.starts_with(fmt::format("-D{}=", key)) ||
                          word.value.starts_with(fmt::format("--{}=", key));
    if (names_it) return Text::of(after(word.value, "="), word.written);
  }
  const std::string name = to_upper(replace_all(key, ".", "_"));
  Fact<Text> found;
  for (const std::string& form :
       {replace_all(name, "-", ""), replace_all(name, "-", "_"), std::string(key)}) {
    const auto variable = run.command.variables.find(form);
    if (variable) return Text::of((*variable)->value, (*variable)->span);
    if (variable.is_unknown()) found = unknown;
  }
  for (const docker::Variable* variable : run.command.variables.all()) {
    if (contains(variable->value, key)) return unknown;
  }
  return found;
}

class SpringReader {
 public:
  explicit SpringReader(const Program& program) {
    for (const Run* run : program.starts()) {
      const java::Project* project = settings ? nullptr : deploy::started_project(*run);
      if (project != nullptr && contains(project->file->text(), "spring")) read(program, *run, *project);
    }
  }

  std::optional<SpringSettings> settings;

 private:
  void read(const Program& program, const Run& run, const java::Project& project) {
    settings = SpringSettings{&run};
    const std::string resources = join_path(project.directory, "src/main/resources");
    add_files(program.repo(), resources, "application", true);
    const Fact<Text> active = settings->value_of("spring.profiles.active");
    if (active.is_unknown() || (active && (!active->is_known() || contains(active->value, "@"))))
      settings->is_complete = false;
    for (const std::string_view profile : split(active ? std::string_view(active->value) : "default", ',')) {
      profiles_.emplace_back(trim(profile));
    }
    add_files(program.repo(), resources, "application", false);
    for (const std::string& profile : profiles_)
      add_files(program.repo(), resources, "application-" + profile, true);

    std::unordered_set<std::string> later;
    for (auto property = settings->properties.rbegin(); property != settings->properties.rend(); ++property) {
      const bool is_last = property->is_in_force && later.insert(property->key).second;
      property->is_in_force = is_last && outer_value(run, property->key).is_absent();
      const std::string_view key = property->key;
      if (key.starts_with("spring.config.import") || key.starts_with("spring.profiles.include") ||
          key.starts_with("spring.profiles.group")) {
        settings->is_complete = false;
      }
    }
    for (const char* key : {"spring.config.location", "spring.config.additional-location",
                            "spring.config.import", "spring.application.json"}) {
      if (outer_value(run, key)) settings->is_complete = false;
    }
    const auto is_outside = [](const docker::ImageFile& file) {
      return file_name(file.path).starts_with("application") && !contains(file.path, "/resources/");
    };
    if (std::ranges::any_of(program.files_under(""), is_outside) ||
        contains(project.file->text(), "starter-config") || contains(project.file->text(), "dotenv")) {
      settings->is_complete = false;
    }
  }

  /// `is_plain` picks the documents that name no profile, or else those that do.
  void add_files(const Repo& repo, std::string_view directory, std::string_view stem, bool is_plain) {
    for (const char* name : {"{}.yml", "{}.yaml", "{}.properties", "config/{}.yml", "config/{}.properties"}) {
      const File* file = repo.find(join_path(directory, fmt::format(fmt::runtime(name), stem)));
      if (file == nullptr) continue;
      settings->is_complete &= file->get<SpringFile>().is_complete;
      for (const std::vector<SpringProperty>& document : file->get<SpringFile>().documents)
        add_document(document, is_plain);
    }
  }

  void add_document(const std::vector<SpringProperty>& document, bool is_plain) {
    const auto profile = std::ranges::find_if(document, [](const SpringProperty& property) {
      return is_one_of(property.key, {"spring.profiles", "spring.config.activate.on-profile"});
    });
    if ((profile == document.end()) != is_plain) return;
    const auto is_named = [&](const std::string& active) { return contains(profile->span.text(), active); };
    if (is_plain || std::ranges::any_of(profiles_, is_named)) add_all(settings->properties, document);
  }

  std::vector<std::string> profiles_;
};

}  // namespace

Fact<Text> SpringSettings::value_of(std::string_view key) const {
  if (Fact<Text> outer = outer_value(*run, key); !outer.is_absent()) return outer;
  const auto property = std::ranges::find(properties.rbegin(), properties.rend(), key, &SpringProperty::key);
  if (property == properties.rend()) return {};
  static const Regex form(R"(^["']?(?:\$\{([\w.]+)(?::([^${}]*))?\}|([^$"']*))["']?$)");
  const std::vector<std::string_view> found = form.find(property->span.text());
  if (found.empty()) return unknown;
  if (found[1].empty()) return Text::of(found[3], property->span);
  if (Fact<Text> outer = outer_value(*run, found[1]); !outer.is_absent()) return outer;
  return found[2].empty() ? Fact<Text>(unknown) : Text::of(found[2], property->span);
}

const SpringSettings* spring_settings_of(const Program& program) {
  const std::optional<SpringSettings>& settings = program.get<SpringReader>().settings;
  return settings ? &*settings : nullptr;
}

}  // namespace seamlint::runtime
