#include "adapters/sources/compose/service.h"

#include "adapters/core/formats/unknown_text.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::compose {

Setting Setting::of_pair(const Text& text) {
  const std::string_view value = contains(text.value, "=") ? after(text.value, "=") : unknown_text;
  return {text.written, std::string(before(text.value, "=")), std::string(value)};
}

Fact<std::string> Path::resolve() const {
  const std::string& written = text.value;
  const bool is_remote = contains(written, ":") || written.starts_with("github.com/");
  if (!text.is_known() || !is_known(base) || is_remote || written.starts_with('~')) return unknown;
  if (auto path = resolve_path(base, written)) return std::move(*path);
  return unknown;
}

Fact<std::string> BuildSection::dockerfile_path(const Repo& repo) const {
  const Fact<std::string> directory = context.resolve();
  if (!directory || has_inline_dockerfile) return unknown;
  return dockerfile ? Path{*dockerfile, dockerfile_base.value_or(*directory)}.resolve()
                    : default_dockerfile(repo, *directory);
}

bool BuildSection::finds_dockerfile(const Repo& repo) const {
  const Fact<std::string> path = dockerfile_path(repo);
  return path && repo.find(*path) != nullptr;
}

void BuildSection::run_from_above(const Repo& repo) {
  const std::string own = context.base;
  while (!finds_dockerfile(repo) && !context.base.empty())
    context.base = std::string(parent_path(context.base));
  if (!finds_dockerfile(repo)) context.base = own;
}

std::string default_dockerfile(const Repo& repo, std::string_view directory) {
  const std::string usual = join_path(directory, "Dockerfile");
  const std::string lower = join_path(directory, "dockerfile");
  return repo.find(usual) == nullptr && repo.find(lower) != nullptr ? lower : usual;
}

}  // namespace seamlint::compose
