#include "cli/driver/library.h"

#include <algorithm>
#include <map>

#include "adapters/catalog/catalog.h"
#include "adapters/core/formats/glob.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

/// Its `supersedes`, where `ID+` stands for that lint and for all that it supersedes.
std::vector<std::string_view> superseded_patterns(const LintFile& cause) {
  std::vector<std::string_view> patterns;
  std::vector<const LintFile*> lints = {&cause};
  for (std::size_t i = 0; i < lints.size(); ++i) {
    for (const std::string& written : lints[i]->compiled().supersedes()) {
      const std::string_view id = patterns.emplace_back(without_suffix(written, "+"));
      if (id == written) continue;
      const LintFile* weaker = cause.library->find(id);
      if (weaker == nullptr) {
        throw Error(fmt::format("`{}` supersedes the unknown lint `{}`", lints[i]->id, id),
                    cause.library->suggest(id));
      }
      add_once(lints, weaker);
    }
  }
  return patterns;
}

}  // namespace

const Source& QueryFile::source() const {
  return source_.get([this] { return TextSource(path_, std::string(text_)); });
}

std::span<const engine::syntax::Fragment> QueryFile::fragments() const {
  return fragments_.get([this] { return engine::parse_fragments(source()); });
}

const engine::Lint& LintFile::compiled() const {
  return lint.get([this] {
    engine::SharedFragments shared{.groups = library->fragment_groups()};
    if (fragments != nullptr) shared.beside = fragments->fragments();
    return engine::Lint(product_graph(), id, file->source(), shared);
  });
}

std::string_view LintFile::api_language() const {
  const std::string_view group = before(id, "/");
  if (!group.ends_with("-api")) return {};
  for (const ApiLanguage& language : api_languages()) {
    if (language.name == without_suffix(group, "-api")) return language.name;
  }
  return {};
}

bool LintFile::is_for_semver() const {
  // The search for the word spares compiling lints that will not run.
  return !api_language().empty() || (contains(file->text(), "bump") && compiled().bump());
}

bool LintFile::supersedes(std::string_view other) const {
  const auto& patterns = superseded.get([this] { return superseded_patterns(*this); });
  return other != id &&
         std::ranges::any_of(patterns, [&](std::string_view pattern) { return names_lint(pattern, other); });
}

const LintLibrary& LintLibrary::built_in() {
  static const std::unique_ptr<const LintLibrary> library = [] {
    Texts texts;
    for (const EmbeddedFile& file : embedded_files("lints/")) {
      texts.emplace_back(relative_path(file.path, "lints"), file.text);
    }
    auto made = std::make_unique<LintLibrary>(nullptr);
    made->add(texts, "lints");
    return made;
  }();
  return *library;
}

LintLibrary::LintLibrary(const LintLibrary* base) : base_(base) {
  if (base == nullptr) return;
  lints_ = base->lints_;
  added_files_ = base->added_files_;
  fragment_groups_ = base->fragment_groups_;
}

void LintLibrary::add_folder(const SteeringFiles& files, const std::string& folder,
                             const std::string& shown_as) {
  Texts texts;
  for (const std::string& path : files.below(folder, ".graphql")) {
    try {
      if (std::ranges::count(path, '/') != 1) {
        throw Error(fmt::format("`{}/{}` is not where a lint goes", shown_as, path),
                    fmt::format("move it to `{}/GROUP/{}`", shown_as, file_name(path)));
      }
      std::unique_ptr<const Source> source = files.read(join_path(folder, path));
      if (source == nullptr) continue;
      const std::string_view id = without_suffix(path, ".graphql");
      if (!make_way_for(id, source->text())) continue;
      if (file_name(path) != fragments_file_name) require_free_id(id);
      texts.emplace_back(path, read_.emplace_back(std::move(source))->text());
    } catch (const Error& problem) {
      problems_.push_back(problem);
    }
  }
  add(texts, shown_as);
  add_all(added_files_, texts);
}

bool LintLibrary::make_way_for(std::string_view id, std::string_view text) {
  const LintFile* inherited = base_ != nullptr ? base_->find(id) : nullptr;
  if (inherited == nullptr) return true;
  // A repository may hold the policy's own folder of lints, in any version.
  if (has_item(base_->protected_, inherited)) return false;
  if (inherited != built_in().find(id) && inherited->file->text() == text) return false;
  std::erase(lints_, inherited);
  return true;
}

void LintLibrary::check_added() {
  std::vector<std::optional<Error>> mistakes(own_.size());
  parallel_for(own_.size(), [&](std::size_t i) {
    try {
      superseded_patterns(own_[i]);
    } catch (const Error& mistake) {
      mistakes[i] = mistake;
    }
  });
  for (std::size_t i = 0; i < own_.size(); ++i) {
    own_[i].is_broken = mistakes[i].has_value();
    // Each lint of a group meets the mistake in its fragments.
    if (mistakes[i] && !has_item(problems_, mistakes[i]->render(), &Error::render))
      problems_.push_back(*mistakes[i]);
  }
}

std::vector<const LintFile*> LintLibrary::replacing_built_in() const {
  std::vector<const LintFile*> replacing;
  for (const LintFile& lint : own_) {
    if (built_in().find(lint.id) != nullptr) replacing.push_back(&lint);
  }
  return replacing;
}

void LintLibrary::add(const Texts& texts, const std::string& shown_as) {
  std::map<std::string_view, const QueryFile*> fragments;
  for (const auto& [path, text] : texts) {
    if (file_name(path) != fragments_file_name) continue;
    const QueryFile* file = fragments[parent_path(path)] =
        &files_.emplace_back(join_path(shown_as, path), text);
    fragment_groups_.insert(fragment_groups_.begin(),
                            {std::string(parent_path(path)), [file] { return file->fragments(); }});
  }
  for (const auto& [path, text] : texts) {
    if (file_name(path) == fragments_file_name) continue;
    lints_.push_back(&own_.emplace_back(LintFile{
        .id = std::string(without_suffix(path, ".graphql")),
        .file = &files_.emplace_back(join_path(shown_as, path), text),
        .fragments = fragments[parent_path(path)],
        .library = this,
    }));
  }
  std::sort(lints_.begin(), lints_.end(), [](auto* left, auto* right) { return left->id < right->id; });
}

const LintFile* LintLibrary::find(std::string_view id) const {
  const auto found =
      std::partition_point(lints_.begin(), lints_.end(), [&](auto* lint) { return lint->id < id; });
  return found != lints_.end() && (*found)->id == id ? *found : nullptr;
}

void LintLibrary::require(std::string_view pattern, Span where) const {
  if (std::ranges::any_of(lints_, [&](auto* lint) { return names_lint(pattern, lint->id); })) return;
  throw Error(Diagnostic{where, fmt::format("unknown lint `{}`", pattern), suggest(pattern)});
}

std::string LintLibrary::suggest(std::string_view id) const {
  std::vector<std::string_view> names;
  for (const LintFile* lint : lints_) {
    if (after(lint->id, "/") == after_last(id, "/")) return fmt::format("did you mean `{}`?", lint->id);
    names.push_back(lint->id);
    names.push_back(before(lint->id, "/"));
  }
  const std::string nearest = did_you_mean(without_suffix(id, "/*"), names);
  return nearest.empty() ? "`seamlint list` shows all lints" : nearest;
}

bool names_lint(std::string_view pattern, std::string_view id) {
  if (!has_wildcard(pattern)) return id == pattern || before(id, "/") == without_suffix(pattern, "/");
  return id.starts_with(pattern.substr(0, pattern.find_first_of("*?["))) &&
         Glob(pattern, GlobDialect::name).matches(id);
}

void LintLibrary::require_free_id(std::string_view id) const {
  if (const LintFile* other = find(id)) {
    throw Error(fmt::format("there is a lint `{}` already, in `{}`", id, other->file->source().path()),
                "choose another name");
  }
  const auto is_name = [](std::string_view name) {
    return !name.empty() && name[0] != '_' && name[0] != '-' &&
           std::ranges::all_of(name, [](char c) { return is_word_char(c) || c == '-'; });
  };
  if (is_name(before(id, "/")) && is_name(after(id, "/"))) return;
  throw Error(fmt::format("`{}` cannot be a lint's id", id),
              "an id is `GROUP/NAME` in letters, digits and dashes, such as `team/image-unpinned`");
}

std::string_view summary_of(std::string_view description) { return before(trim(description), "\n"); }

}  // namespace seamlint::driver
