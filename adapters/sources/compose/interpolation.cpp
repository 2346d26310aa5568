#include "adapters/sources/compose/interpolation.h"

#include <algorithm>
#include <iterator>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/secrets.h"
#include "adapters/core/repo/templates.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

/// A value that doubles on each line would otherwise fill the memory.
constexpr std::size_t max_value_size = 1 << 16;

std::string dotenv_value(const Node& entry, const Interpolation& interpolation) {
  std::string value = entry.span.text().starts_with('\'') ? entry.text : interpolation.expand(entry.text);
  return entry.is_scalar() && value.size() <= max_value_size ? value : std::string(unknown_text);
}

std::vector<Setting> raw_settings(const File& file) {
  note_env_file(file);
  std::vector<Setting> settings;
  for (const std::string_view line : split_lines(file.text())) {
    const std::string_view name = trim(before(line, "="));
    if (name.empty() || name.starts_with('#')) continue;
    const std::string_view value = contains(line, "=") ? after(line, "=") : unknown_text;
    settings.push_back({file.span_of(name), std::string(name), std::string(value)});
  }
  return settings;
}

std::vector<Setting> read_variables(const Service& service) {
  const auto stated = std::make_shared<Interpolation>(service.interpolation);
  for (const Setting& setting : service.environment) stated->set(setting);
  Interpolation interpolation(stated);

  std::vector<Setting> settings;
  for (const EnvironmentFile& source : service.environment_files) {
    if (source.file == nullptr) {
      settings.push_back({.span = source.path.text.written, .name = std::string(unknown_text)});
      continue;
    }
    std::ranges::move(source.is_raw ? raw_settings(*source.file) : interpolation.load(*source.file),
                      std::back_inserter(settings));
  }
  add_all(settings, service.environment);
  keep_last(settings, &Setting::name);
  return settings;
}

}  // namespace

std::vector<Setting> Interpolation::load(const File& file) {
  const Document& document = dotenv_of(file);
  note_env_file(file);
  std::vector<Setting> settings;
  if (document.problem || !file.is_readable()) {
    has_unread_file_ = true;
    settings.push_back({.span = file.whole(), .name = std::string(unknown_text)});
  }
  for (const Node& entry : document.root().entries()) {
    set(settings.emplace_back(Setting{entry.key_span, entry.key, dotenv_value(entry, *this)}));
  }
  return settings;
}

const std::string* Interpolation::find(std::string_view name) const {
  if (const std::string* value = outer_ ? outer_->find(name) : nullptr) return value;
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : &found->second;
}

std::string Interpolation::expand(std::string_view text) const {
  std::string marked = mark_placeholders(text);
  if (!contains(marked, "$")) return marked;
  const auto lookup = [this](const shell::Part& part) -> Fact<Text> {
    if (const std::string* value = find(part.text)) return Text::of(*value);
    // Compose itself sets the project's name.
    if (part.modifier.ends_with('-') && part.text != "COMPOSE_PROJECT_NAME" && !may_set_any()) return {};
    return unknown;
  };
  return shell::expand(shell::parse_template(marked), {.lookup = lookup}).value;
}

const std::vector<Setting>& variables_of(const Service& service) {
  if (service.environment_files.empty()) return service.environment;
  return service.variables.get([&] { return read_variables(service); });
}

}  // namespace seamlint::compose
