#include "adapters/api/cpp/read/load.h"

#include <algorithm>

#include "adapters/api/cpp/read/units.h"
#include "base/parallel.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

void require_headers(const Library& library) {
  if (!library.headers.empty()) return;
  const std::string& origin = library.repo->origin();
  throw Error(
      fmt::format("no public header was found{}", origin.empty() ? "" : " in " + origin),
      "put the headers in `include/`, install them from the build file, or name them with `--header`");
}

/// A header that only one way of finding them gives has not been added or removed.
void even_out(Library& library, const Library& other) {
  if (library.has_listed_headers == other.has_listed_headers) return;
  for (const InstalledHeader& header : other.headers) {
    const auto is_same = [&](const InstalledHeader& own) {
      return own.name == header.name || own.path == header.path;
    };
    if (library.source_of(header.path) != nullptr && std::ranges::none_of(library.headers, is_same)) {
      library.headers.push_back(header);
    }
  }
}

Flags flags_for(const std::vector<Library>& versions, const ApiOptions& options) {
  Flags flags;
  flags.set_standards(versions);
  for (const std::string& folder : options.include_directories)
    flags.add_include_directory(*versions.back().repo, folder);
  // A dependency that only the current tree holds serves the baseline too.
  const auto root = versions.back().repo->tree().folder();
  for (const std::string& folder : flags.dependencies) {
    if (root && !versions.front().repo->has_directory(folder))
      flags.arguments.push_back("-isystem" + (*root / folder).string());
  }
  flags.add_compile_commands(versions.back());
  for (const std::string& definition : options.defines) flags.arguments.push_back("-D" + definition);
  return flags;
}

std::string counted(std::vector<std::string> names, std::string_view what) {
  constexpr std::size_t most_named = 8;
  const std::size_t count = names.size();
  std::sort(names.begin(), names.end());
  if (count > most_named) {
    names.resize(most_named);
    names.emplace_back("...");
  }
  return fmt::format("{} {}{}", count, what, count == 0 ? "" : " (" + join(names, ", ") + ")");
}

}  // namespace

std::vector<std::unique_ptr<const Api>> load_apis(std::vector<Library> versions, const ApiOptions& options) {
  for (Library& library : versions) {
    if (!options.headers.empty()) library.choose_headers(options.headers);
  }
  even_out(versions.back(), versions.front());
  even_out(versions.front(), versions.back());
  for (const Library& library : versions) require_headers(library);
  Flags flags = flags_for(versions, options);

  std::vector<std::unique_ptr<Stage>> stages(versions.size());
  parallel_for(stages.size(), [&](std::size_t i) {
    stages[i] = std::make_unique<Stage>(std::move(versions[i]), flags.dependencies);
  });
  flags.language = choose_language(stages, flags);

  std::vector<std::unique_ptr<const Api>> apis(stages.size());
  parallel_for(apis.size(), [&](std::size_t i) {
    apis[i] = std::make_unique<Api>(std::move(stages[i]), flags, options.exclude);
  });
  return apis;
}

std::string summary_of(const Api& api) {
  std::size_t parsed = 0;
  std::vector<std::string> stood_in;
  std::vector<std::string> skipped;
  for (const Header& header : api.stage().headers()) {
    const bool is_parsed = header.state == Header::State::parsed;
    if (header.is_public && (!is_parsed || !api.declares_anything(header))) {
      skipped.push_back(header.name);
    } else if (is_parsed && header.file != nullptr) {
      ++parsed;
    } else if (is_parsed && !header.name.empty()) {
      stood_in.push_back(header.name);
    }
  }
  return fmt::format("{} parsed, {}, {}", plural(parsed, "header"), counted(stood_in, "stood in for"),
                     counted(skipped, "skipped"));
}

}  // namespace seamlint::cpp
