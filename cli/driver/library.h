#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cli/driver/steering_files.h"
#include "engine/lint/lint.h"

namespace seamlint::driver {

inline constexpr std::string_view own_lints_folder = ".seamlint/lints";
inline constexpr std::string_view fragments_file_name = "_fragments.graphql";

/// A `.graphql` file, built in or not, of which nothing is parsed until it is needed.
class QueryFile {
 public:
  /// `text` must outlive it.
  QueryFile(std::string path, std::string_view text) : path_(std::move(path)), text_(text) {}

  std::string_view text() const { return text_; }
  const Source& source() const;
  std::span<const engine::syntax::Fragment> fragments() const;

 private:
  std::string path_;
  std::string_view text_;
  Once<TextSource> source_;
  Once<std::vector<engine::syntax::Fragment>> fragments_;
};

class LintLibrary;

struct LintFile {
  std::string id;
  const QueryFile* file = nullptr;
  /// Null if its folder has none.
  const QueryFile* fragments = nullptr;
  const LintLibrary* library = nullptr;
  /// Set by `LintLibrary::check_added` if it does not load.
  bool is_broken = false;

  /// Throws `Error` at the first mistake in the file.
  const engine::Lint& compiled() const;
  /// The language whose `-api` group it is in; else empty.
  std::string_view api_language() const;
  /// Whether `semver` runs it, and `check` does not: it is in an `-api` group, or states a bump.
  bool is_for_semver() const;
  /// Whether a finding of the lint `other` gives way to one of this lint on the same item.
  bool supersedes(std::string_view other) const;

  Once<engine::Lint> lint;
  Once<std::vector<std::string_view>> superseded;
};

/// Lints by id. Those of one library may be shared by many runs at once.
class LintLibrary {
 public:
  static const LintLibrary& built_in();

  /// Starts with the lints of `base`, which must outlive it.
  explicit LintLibrary(const LintLibrary* base);
  LintLibrary(const LintLibrary&) = delete;
  LintLibrary& operator=(const LintLibrary&) = delete;

  /// Each file's path, and its text.
  using Texts = std::vector<std::pair<std::string, std::string_view>>;

  /// Adds each `GROUP/NAME.graphql` of a folder. `shown_as` is its name in messages.
  void add_folder(const SteeringFiles& files, const std::string& folder, const std::string& shown_as);
  /// Loads the lints of those folders, and marks the ones with a mistake.
  void check_added();
  /// No library that starts from this one can replace the lint.
  void protect(const LintFile& lint) { protected_.push_back(&lint); }
  /// The mistakes that those two have met.
  const std::vector<Error>& problems() const { return problems_; }
  const Texts& added_files() const { return added_files_; }
  /// A user's lint keeps its id when a later release has a built-in one of that name.
  std::vector<const LintFile*> replacing_built_in() const;

  /// Sorted by id.
  std::span<const LintFile* const> lints() const { return lints_; }
  /// The latest folder's first.
  std::span<const engine::FragmentGroup> fragment_groups() const { return fragment_groups_; }
  const LintFile* find(std::string_view id) const;
  /// Throws `Error`, at `where` and with a suggestion, unless an id or glob names some lint.
  void require(std::string_view pattern, Span where = {}) const;
  /// Throws `Error` unless `id` is a `GROUP/NAME` that no lint has.
  void require_free_id(std::string_view id) const;
  /// "did you mean ...?", or where to look.
  std::string suggest(std::string_view id) const;

 private:
  /// The paths of `texts` start at the folder of groups.
  void add(const Texts& texts, const std::string& shown_as);

  /// Makes way for a lint that is added. False if the one that has its id stays.
  bool make_way_for(std::string_view id, std::string_view text);

  const LintLibrary* base_;
  std::vector<const LintFile*> protected_;
  std::deque<std::unique_ptr<const Source>> read_;
  std::deque<QueryFile> files_;
  std::deque<LintFile> own_;
  std::vector<const LintFile*> lints_;
  Texts added_files_;
  std::vector<Error> problems_;
  std::vector<engine::FragmentGroup> fragment_groups_;
};

/// Whether an id is the one that `pattern` gives, is in the group that it names, or matches it as a glob.
bool names_lint(std::string_view pattern, std::string_view id);

/// The first line of a lint's description.
std::string_view summary_of(std::string_view description);

}  // namespace seamlint::driver
