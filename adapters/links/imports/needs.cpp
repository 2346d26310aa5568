#include "adapters/links/imports/needs.h"

#include <algorithm>

#include "adapters/links/imports/entries.h"
#include "adapters/links/imports/python_reads.h"
#include "adapters/sources/manifest/python/layout.h"
#include "adapters/sources/manifest/shipping/setuptools_data.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

using manifest::Archive;
using manifest::Ecosystem;
using manifest::Manifest;

class NeedFinder {
 public:
  explicit NeedFinder(const Archive& archive) : archive_(archive), package_(*archive.package) {}

  std::vector<FileNeed> run() {
    if (package_.ecosystem == Ecosystem::python) {
      add_python_needs(static_cast<const manifest::PythonProject&>(package_));
      return std::move(needs_);
    }
    for (const Entry& entry : entries_of(package_)) {
      for (const File* file : entry.files) {
        if (entry.is_public && runs_as_it_is(*file)) add("entry", entry.span, file, false);
      }
    }
    for (const File* file : reached_files(package_)) {
      if (runs_as_it_is(*file) && archive_.holds(*file) == Truth::yes) add_imports(*file);
    }
    return std::move(needs_);
  }

 private:
  /// False for npm code that is compiled first, whose output is what counts.
  bool runs_as_it_is(const File& file) {
    if (package_.ecosystem != Ecosystem::npm || file.path().ends_with(".d.ts")) return true;
    return !is_script(file.path()) || is_one_of(extension(file.path()), {".js", ".mjs", ".cjs"});
  }

  void add(std::string_view kind, Span span, const File* file, bool is_guarded) {
    if (file != nullptr && archive_.holds(*file) != Truth::yes)
      needs_.push_back({kind, span, &archive_.view_of(*file), is_guarded});
  }

  void add_imports(const File& file) {
    for (const Import& import : imports_of(file)) {
      const bool is_npm = package_.ecosystem == Ecosystem::npm;
      const File* target = is_npm && (!import.specifier.starts_with('.') || import.is_marked_as_type)
                               ? nullptr
                               : import.file();
      if (target == nullptr || !runs_as_it_is(*target)) continue;
      // The source of an output is not what the import loads.
      const auto written = is_npm ? resolve_path(parent_path(file.path()), import.specifier) : std::nullopt;
      if (written && (!target->path().starts_with(*written) || target->path().ends_with(".d.ts"))) continue;
      add(import.form == Form::embed ? "embed" : "import", import.span, target, import.is_guarded);
    }
  }

  void add_reads(const manifest::PythonProject& project, const File& file, bool must_be_in_package) {
    const auto& packages = project.get<manifest::Layout>().packages;
    for (const PythonRead& read : files_read_by(project, file)) {
      const bool is_in_package = std::ranges::any_of(
          packages, [&](const auto& package) { return is_within(read.file->path(), package.path); });
      if (is_in_package || !must_be_in_package) add("read", read.span, read.file, read.is_guarded);
    }
  }

  void add_python_needs(const manifest::PythonProject& project) {
    if (archive_.kind == "sdist") {
      const File* script = project.repo().find(join_path(project.directory, "setup.py"));
      if (script != nullptr && manifest::uses_setuptools(project)) add_reads(project, *script, false);
      return;
    }
    const manifest::Layout& layout = project.get<manifest::Layout>();
    bool lacks_code = false;
    bool lacks_data = false;
    for (const manifest::ShippedPackage& package : layout.packages) {
      for (const File* file :
           project.repo().files_under(package.is_directory ? package.path : parent_path(package.path))) {
        bool& lacks = file->path().ends_with(".py") ? lacks_code : lacks_data;
        lacks = lacks || archive_.holds(*file) == Truth::no;
      }
    }
    for (const auto& [module, file] : layout.files) {
      if (!file->path().ends_with(".py") || !file->is_linted() || archive_.holds(*file) != Truth::yes)
        continue;
      // `find_packages` may sweep up a project that is installed by itself.
      if (owner_of(*file) != &package_) continue;
      if (lacks_code) add_imports(*file);
      if (lacks_data) add_reads(project, *file, true);
    }
  }

  const Archive& archive_;
  const Manifest& package_;
  std::vector<FileNeed> needs_;
};

struct Needs {
  explicit Needs(const Manifest& /*package*/) {}

  OnceMap<const Archive*, std::vector<FileNeed>> by_archive;
};

}  // namespace

const std::vector<FileNeed>& needs_of(const Archive& archive) {
  return manifest::derived<Needs>(*archive.package).by_archive.get(&archive, [&] {
    return NeedFinder(archive).run();
  });
}

}  // namespace seamlint::imports
