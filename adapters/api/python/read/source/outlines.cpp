#include "adapters/api/python/read/source/outlines.h"

#include <algorithm>

#include "adapters/core/repo/cached.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

bool may_shape_api(std::string_view function, std::string_view line) {
  return function == "__getattr__" || (function == "__init__" && may_assign_attribute(line)) ||
         contains(line, "yield") || contains(line, "warn(") || contains(line, "global");
}

python::Syntax parse_with_new_lines(const File* old_file, const File& new_file) {
  const std::hash<std::string_view> hash;
  std::vector<std::size_t> old_lines;
  const auto note_line = [&](std::string_view /*function*/, std::string_view line) {
    old_lines.push_back(hash(line));
    return false;
  };
  if (old_file != nullptr) python::skim(*old_file, note_line, nullptr);
  std::ranges::sort(old_lines);
  return python::parse_syntax(new_file, [&](std::string_view function, std::string_view line) {
    return may_shape_api(function, line) || !std::ranges::binary_search(old_lines, hash(line));
  });
}

}  // namespace

bool may_assign_attribute(std::string_view line) {
  const std::size_t equals = line.rfind('=');
  return equals != std::string_view::npos && line.find('.') < equals;
}

const python::Syntax& Outlines::of(const File& file) const {
  return *parsed_.get(&file, [&] {
    return load_facts(file, "python-outline", [&] { return python::parse_syntax(file, may_shape_api); });
  });
}

void Outlines::load(const File* old_file, const File& new_file) const {
  if (old_file != nullptr) of(*old_file);
  parsed_.get(&new_file, [&] {
    const ContentId old_id = old_file != nullptr ? old_file->content_id() : ContentId{};
    return load_facts(new_file, "python-outline-after-" + to_hex(old_id),
                      [&] { return parse_with_new_lines(old_file, new_file); });
  });
}

}  // namespace seamlint::python_api
