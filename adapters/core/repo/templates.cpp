#include "adapters/core/repo/templates.h"

#include "adapters/core/formats/shell.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {

bool is_template(const File& file) {
  const std::string_view path = file.path();
  if (contains(path, "{{")) return true;
  if (is_one_of(extension(path), {".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".template", ".in"}))
    return true;
  for (std::string_view folder = parent_path(path); !folder.empty(); folder = parent_path(folder)) {
    const std::string_view name = file_name(folder);
    if (!is_one_of(name, {"templates", "files"})) continue;
    const auto is_beside = [&](std::string_view other) {
      return file.repo().find(join_path(parent_path(folder), other)) != nullptr;
    };
    if (name == "templates" && is_beside("Chart.yaml")) return true;
    // A chart may pass its other files through `tpl`, and its `Chart.yaml` may be generated.
    const bool is_in_chart = is_beside("Chart.yaml") || is_beside("values.yaml");
    if (is_in_chart && contains(file.text_if_readable().value_or(""), "{{")) return true;
  }
  return false;
}

std::string mark_placeholders(std::string_view text) {
  std::string marked;
  for (; contains(after(text, "{{"), "}}"); text = after(after(text, "{{"), "}}")) {
    marked.append(without_suffix(before(text, "{{"), "$")).push_back(shell::Text::unknown_mark);
  }
  return marked.append(text);
}

}  // namespace seamlint
