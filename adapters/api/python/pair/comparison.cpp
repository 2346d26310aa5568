#include "adapters/api/python/pair/comparison.h"

#include <map>

#include "adapters/sources/python/resolve.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// Tests and vendored code are parsed only if the API leads into them.
bool is_likely_needed(const SourceFile& source) {
  const std::string visible = replace_all(source.module, "._", ".");
  return python::is_source_or_stub(source.file->path()) && is_public_module(without_prefix(visible, "_")) &&
         !contains(source.module, "._vendor");
}

}  // namespace

Comparison::Comparison(ApiInput baseline, ApiInput current) {
  if ((baseline.pythons & current.pythons) != 0) current.pythons &= baseline.pythons;
  baseline.pythons = current.pythons;
  parse(baseline, current);
  // One after the other, so that the second reuses the memory that loading the first needed.
  baseline_ = std::make_unique<Api>(std::move(baseline), outlines_);
  current_ = std::make_unique<Api>(std::move(current), outlines_);
  pairing_ = std::make_unique<Pairing>(*baseline_, *current_);
}

/// A file that has not changed is read once: the current one stands for both.
void Comparison::parse(ApiInput& baseline, const ApiInput& current) {
  struct Versions {
    SourceFile* old_source = nullptr;
    const File* new_file = nullptr;
  };
  std::map<std::pair<std::string_view, std::string_view>, Versions> by_module;
  for (SourceFile& source : baseline.files) {
    if (is_likely_needed(source))
      by_module[{source.module, file_name(source.file->path())}].old_source = &source;
  }
  for (const SourceFile& source : current.files) {
    if (is_likely_needed(source))
      by_module[{source.module, file_name(source.file->path())}].new_file = source.file;
  }
  std::vector<Versions> jobs;
  jobs.reserve(by_module.size());
  for (const auto& [key, versions] : by_module) jobs.push_back(versions);
  parallel_for(jobs.size(), [&](std::size_t index) {
    const auto [old_source, new_file] = jobs[index];
    if (new_file == nullptr) {
      outlines_.of(*old_source->file);
      return;
    }
    if (old_source != nullptr && old_source->file->content_id() == new_file->content_id())
      old_source->file = new_file;
    outlines_.load(old_source != nullptr ? old_source->file : nullptr, *new_file);
  });
}

}  // namespace seamlint::python_api
