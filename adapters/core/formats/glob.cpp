#include "adapters/core/formats/glob.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/encoding.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// The bytes of the character at `at`, packed into a number. That keeps the order of code points, and loses
/// nothing of a name that is not UTF-8.
char32_t take_character(std::string_view text, std::size_t& at) {
  char32_t packed = static_cast<unsigned char>(text[at++]);
  if (packed < 0xC0) return packed;
  while (packed < 0x1000000 && at < text.size() && continues_character(text[at])) {
    packed = packed << 8 | static_cast<unsigned char>(text[at++]);
  }
  return packed;
}

void append_character(std::string& text, char32_t packed) {
  if (packed > 0xFF) append_character(text, packed >> 8);
  text += static_cast<char>(packed & 0xFF);
}

constexpr std::array<std::pair<std::string_view, std::u32string_view>, 12> named_classes{{
    {"[:alnum:]", U"09AZaz"},
    {"[:alpha:]", U"AZaz"},
    {"[:blank:]", U"\t\t  "},
    {"[:cntrl:]", U"\x01\x1f\x7f\x7f"},
    {"[:digit:]", U"09"},
    {"[:graph:]", U"!~"},
    {"[:print:]", U" ~"},
    {"[:lower:]", U"az"},
    {"[:upper:]", U"AZ"},
    {"[:space:]", U"\t\r  "},
    {"[:punct:]", U"!/:@[`{~"},
    {"[:xdigit:]", U"09AFaf"},
}};

}  // namespace

/// Turns a pattern into the steps of an automaton, so that matching never backtracks.
class GlobCompiler {
 public:
  GlobCompiler(Glob& glob, GlobDialect dialect) : glob_(glob), steps_(glob.steps_), dialect_(dialect) {}

  void compile() {
    pattern_ = anchored_pattern();
    if (dialect_ == GlobDialect::plain || dialect_ == GlobDialect::gitlab) pair_braces();
    while (at_ < pattern_.size()) compile_next();
    extract_prefix();
    find_needle();
  }

 private:
  using Kind = Glob::Step::Kind;

  /// An open `{`: the fork before its current choice, and the jumps that end the earlier ones.
  struct Choice {
    std::size_t fork;
    std::vector<std::size_t> exits;
  };

  bool is_codeowners() const {
    return dialect_ == GlobDialect::codeowners || dialect_ == GlobDialect::gitlab_codeowners;
  }

  bool is_workspace() const {
    return dialect_ == GlobDialect::workspace || dialect_ == GlobDialect::uv_exclude;
  }

  /// The pattern as one for whole paths.
  std::string anchored_pattern() {
    std::string_view text = glob_.text_;
    if (dialect_ == GlobDialect::dockerignore) {
      const std::string_view relative = text.substr(std::min(text.find_first_not_of('/'), text.size()));
      const std::optional<std::string> cleaned = resolve_path("", relative);
      glob_.is_odd_ = !cleaned;
      return std::string(cleaned ? trim(*cleaned) : text);
    }
    glob_.is_odd_ = text.ends_with("**/") || (is_codeowners() && text.ends_with("\\/"));
    if (dialect_ != GlobDialect::gitignore && !is_codeowners()) return std::string(text);
    if (is_codeowners() && text == "/") return "**";
    glob_.covers_contents_ = !is_codeowners() || !text.ends_with("/*");
    glob_.wants_directory_ = text.ends_with('/');
    text = without_suffix(text, "/");
    if (text.starts_with('/')) return std::string(text.substr(1));
    const bool is_anchored = contains(text, "/") && dialect_ != GlobDialect::gitlab_codeowners;
    return (is_anchored ? "" : "**/") + std::string(text);
  }

  void pair_braces() {
    is_paired_.resize(pattern_.size());
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < pattern_.size(); ++at) {
      if (pattern_[at] == '\\') {
        ++at;
      } else if (pattern_[at] == '{') {
        open.push_back(at);
      } else if (pattern_[at] == '}' && !open.empty()) {
        is_paired_[open.back()] = true;
        open.pop_back();
      }
    }
    glob_.is_odd_ |= !open.empty();
  }

  std::size_t emit(Kind kind, std::size_t value = 0) {
    steps_.push_back({kind, static_cast<std::uint32_t>(value)});
    return steps_.size() - 1;
  }

  void point_here(std::size_t step) { steps_[step].value = steps_.size(); }

  void emit_repeated(Glob::Step step) {
    const std::size_t fork = emit(Kind::fork);
    steps_.push_back(step);
    emit(Kind::jump, fork);
    point_here(fork);
  }

  void emit_any_directories() {
    const std::size_t fork = emit(Kind::fork);
    emit_repeated({Kind::any});
    emit(Kind::character, '/');
    point_here(fork);
  }

  Kind wildcard_kind() const {
    return dialect_ == GlobDialect::name || dialect_ == GlobDialect::uv_exclude ? Kind::any : Kind::in_name;
  }

  void compile_next() {
    const char next = pattern_[at_];
    const bool follows_single = std::exchange(follows_single_, false);
    if (next == '*') {
      compile_stars();
    } else if (dialect_ == GlobDialect::github && (next == '?' || next == '+') && follows_single) {
      compile_repetition();
    } else if (next == '?') {
      ++at_;
      emit(wildcard_kind());
    } else if (!compile_brace()) {
      if (!compile_set()) emit(Kind::character, take_escaped(at_));
      follows_single_ = true;
    }
  }

  char32_t take_escaped(std::size_t& at) {
    if (pattern_[at] == '\\' && !is_workspace()) {
      const bool is_last = at + 1 == pattern_.size();
      if (!is_last) ++at;
      // Docker hands the pair to a regular expression.
      glob_.is_odd_ |= is_last || (dialect_ == GlobDialect::dockerignore && is_word_char(pattern_[at]));
    }
    return take_character(pattern_, at);
  }

  bool is_boundary(std::size_t at) const {
    return at >= pattern_.size() || pattern_[at] == '/' ||
           (!choices_.empty() && contains("{,}", {&pattern_[at], 1}));
  }

  void compile_stars() {
    const std::size_t begin = at_;
    at_ = std::min(pattern_.find_first_not_of('*', at_), pattern_.size());
    const bool is_double = at_ - begin > 1 && dialect_ != GlobDialect::name;
    // Git strips the literal start of a pattern first, so to it `a**/b` has a `**` component.
    const bool is_first =
        dialect_ == GlobDialect::gitignore ? begin == pattern_.find_first_of("*?[\\") : begin == 0;
    const bool is_component = (is_first || is_boundary(begin - 1)) && is_boundary(at_);
    const bool meets_brace =
        !choices_.empty() || pattern_[at_] == '{' || (begin > 0 && pattern_[begin - 1] == '}');
    glob_.is_odd_ |= at_ - begin > 2 || (is_double && dialect_ == GlobDialect::gitlab && meets_brace);
    const bool is_docker = dialect_ == GlobDialect::dockerignore;
    if (is_double && (is_component || is_docker) && pattern_[at_] == '/') {
      ++at_;
      emit_any_directories();
    } else if (is_double && is_docker && at_ < pattern_.size() &&
               (begin > 0 || has_wildcard(pattern_.substr(at_)))) {
      // Docker reads a bare `**` as `**/`, except at the end or at the start of a literal suffix.
      emit_any_directories();
    } else {
      const bool crosses =
          is_docker || dialect_ == GlobDialect::github || (is_component && dialect_ != GlobDialect::gitlab);
      emit_repeated({is_double && crosses ? Kind::any : wildcard_kind()});
    }
  }

  void compile_repetition() {
    const Glob::Step previous = steps_.back();
    if (pattern_[at_++] == '+') {
      emit_repeated(previous);
      return;
    }
    steps_.back() = {Kind::fork, static_cast<std::uint32_t>(steps_.size() + 1)};
    steps_.push_back(previous);
  }

  bool compile_brace() {
    const char next = pattern_[at_];
    if (next == '{' && !is_paired_.empty() && is_paired_[at_]) {
      choices_.push_back({.fork = emit(Kind::fork, steps_.size() + 1)});
    } else if (next == ',' && !choices_.empty()) {
      choices_.back().exits.push_back(emit(Kind::jump, steps_.size() + 1));
      point_here(choices_.back().fork);
      choices_.back().fork = emit(Kind::fork, steps_.size() + 1);
    } else if (next == '}' && !choices_.empty()) {
      for (const std::size_t exit : choices_.back().exits) point_here(exit);
      choices_.pop_back();
    } else {
      return false;
    }
    ++at_;
    return true;
  }

  bool compile_set() {
    if (pattern_[at_] != '[' || dialect_ == GlobDialect::codeowners || has_unclosed_set_) return false;
    std::size_t at = at_ + 1;
    Glob::Set set{.may_match_slash = dialect_ == GlobDialect::dockerignore || wildcard_kind() == Kind::any};
    set.is_negated = (pattern_[at] == '^' && !is_workspace()) ||
                     (pattern_[at] == '!' && dialect_ != GlobDialect::dockerignore);
    if (set.is_negated) ++at;
    while (at < pattern_.size() && (pattern_[at] != ']' || set.ranges.empty())) set.ranges += take_ranges(at);
    has_unclosed_set_ = at == pattern_.size();
    glob_.is_odd_ |= has_unclosed_set_ || set.ranges.starts_with(U']');
    if (has_unclosed_set_) return false;
    at_ = at + 1;
    emit(Kind::set, glob_.sets_.size());
    glob_.sets_.push_back(std::move(set));
    return true;
  }

  std::u32string take_ranges(std::size_t& at) {
    const bool has_names = dialect_ == GlobDialect::plain || dialect_ == GlobDialect::gitignore ||
                           dialect_ == GlobDialect::dockerignore;
    for (const auto& [name, ranges] : named_classes) {
      if (!has_names || pattern_.compare(at, name.size(), name) != 0) continue;
      at += name.size();
      return std::u32string(ranges);
    }
    const char32_t first = take_escaped(at);
    const bool is_range = at + 1 < pattern_.size() && pattern_[at] == '-' && pattern_[at + 1] != ']';
    const char32_t last = is_range ? take_escaped(++at) : first;
    // Docker rewrites wildcards even here.
    glob_.is_odd_ |=
        last < first || (dialect_ == GlobDialect::dockerignore && (first == '*' || first == '?'));
    // To git, a range that runs backwards is its first character.
    return {first, dialect_ == GlobDialect::gitignore ? std::max(first, last) : last};
  }

  void extract_prefix() {
    std::size_t count = 0;
    for (; count < steps_.size() && steps_[count].kind == Kind::character; ++count) {
      append_character(glob_.prefix_, steps_[count].value);
    }
    steps_.erase(steps_.begin(), steps_.begin() + static_cast<std::ptrdiff_t>(count));
    for (Glob::Step& step : steps_) {
      if (step.kind >= Kind::fork) step.value -= count;
    }
  }

  /// The longest run of characters that no fork or jump can pass by.
  void find_needle() {
    std::string run;
    std::size_t optional_until = 0;
    for (std::size_t index = 0; index <= steps_.size(); ++index) {
      const Glob::Step step = index < steps_.size() ? steps_[index] : Glob::Step{Kind::any};
      if (step.kind == Kind::character && index >= optional_until) {
        append_character(run, step.value);
        continue;
      }
      if (step.kind >= Kind::fork) optional_until = std::max<std::size_t>(optional_until, step.value);
      if (run.size() > glob_.needle_.size()) glob_.needle_ = run;
      run.clear();
    }
  }

  Glob& glob_;
  std::vector<Glob::Step>& steps_;
  GlobDialect dialect_;
  std::string pattern_;
  std::size_t at_ = 0;
  std::vector<bool> is_paired_;
  std::vector<Choice> choices_;
  bool follows_single_ = false;
  bool has_unclosed_set_ = false;
};

Glob::Glob(std::string_view pattern, GlobDialect dialect) : text_(pattern) {
  GlobCompiler(*this, dialect).compile();
}

std::optional<Glob> Glob::parse(std::string_view pattern) {
  return pattern.empty() ? std::nullopt : std::optional(Glob(pattern));
}

bool Glob::matches(std::string_view path, bool is_directory) const {
  return (is_directory || !wants_directory_) && run(path, true, false);
}

bool Glob::covers(std::string_view path, bool is_directory) const {
  return run(path, is_directory || !wants_directory_, covers_contents_);
}

bool Glob::accepts(const Step& step, char32_t character) const {
  if (step.kind == Step::Kind::character) return step.value == character;
  if (step.kind != Step::Kind::set) return step.kind == Step::Kind::any || character != '/';
  const Set& set = sets_[step.value];
  bool is_listed = false;
  for (std::size_t index = 0; index < set.ranges.size(); index += 2) {
    is_listed = is_listed || (character >= set.ranges[index] && character <= set.ranges[index + 1]);
  }
  return (character != '/' || set.may_match_slash) && is_listed != set.is_negated;
}

bool Glob::run(std::string_view path, bool whole_counts, bool parents_count) const {
  if (!path.starts_with(prefix_) || path.find(needle_, prefix_.size()) == std::string_view::npos)
    return false;
  // `visited` holds for each step the offset in `path` at which it was last reached.
  thread_local std::vector<std::size_t> visited;
  thread_local std::vector<std::uint32_t> pending;
  thread_local std::vector<std::uint32_t> waiting;
  visited.assign(steps_.size() + 1, std::string_view::npos);
  pending.assign(1, 0);
  for (std::size_t at = prefix_.size(); !pending.empty();) {
    waiting.clear();
    while (!pending.empty()) {
      const std::uint32_t index = pending.back();
      pending.pop_back();
      if (std::exchange(visited[index], at) == at || index == steps_.size()) continue;
      const Step& step = steps_[index];
      if (step.kind == Step::Kind::fork) pending.push_back(index + 1);
      if (step.kind >= Step::Kind::fork) {
        pending.push_back(step.value);
      } else {
        waiting.push_back(index);
      }
    }
    const bool is_complete = visited.back() == at;
    if (at == path.size()) return is_complete && whole_counts;
    if (is_complete && parents_count && path[at] == '/') return true;
    const char32_t character = take_character(path, at);
    for (const std::uint32_t index : waiting) {
      if (accepts(steps_[index], character)) pending.push_back(index + 1);
    }
  }
  return false;
}

bool has_wildcard(std::string_view text) { return text.find_first_of("*?[") != std::string_view::npos; }

}  // namespace seamlint
