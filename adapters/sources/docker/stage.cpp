#include "adapters/sources/docker/stage.h"

#include <array>

#include "adapters/core/formats/glob.h"
#include "adapters/core/formats/unknown_text.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::docker {

bool Input::is_pattern() const { return !is_mount && kind != Kind::url && has_wildcard(text); }

bool Input::is_literal_context_path() const {
  return kind == Kind::context && !is_pattern() && is_known(path);
}

std::string_view name_of(Input::Kind kind) {
  constexpr std::array names{"context", "stage", "image", "url", "heredoc"};
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<const Stage*> Stage::chain() const {
  std::vector<const Stage*> stages;
  for (const Stage* stage = this; stage != nullptr; stage = stage->parent) stages.push_back(stage);
  return stages;
}

std::string image_path(std::string_view directory, std::string_view written) {
  // What starts with an unknown variable is most often absolute, like `$HOME/app`.
  const bool is_absolute = written.starts_with('/') || written.starts_with(unknown_text);
  std::string path(is_absolute ? std::string_view() : directory);
  for (const std::string_view part : split(written, '/')) {
    if (part == "..") {
      path = is_known(file_name(path)) ? std::string(parent_path(path)) : path + shell::Text::unknown_mark;
    } else if (part != ".") {
      path = join_path(path, part);
    }
  }
  return path;
}

Fact<std::string> absolute_path(std::string_view path) {
  if (!is_known(path)) return unknown;
  return "/" + std::string(path);
}

}  // namespace seamlint::docker
