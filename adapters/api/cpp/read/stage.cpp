#include "adapters/api/cpp/read/stage.h"

#include <algorithm>

#include "adapters/api/cpp/packages/generated.h"
#include "adapters/api/cpp/packages/naming.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

constexpr std::string_view staged_sources = "sources";
/// Files that lead from an installed name to its header.
constexpr std::string_view staged_extras = "extras";
constexpr std::string_view staged_stand_ins = "missing";

bool is_plain_name(std::string_view name) { return !name.empty() && resolve_path("", name) == name; }

/// Past a backslash that joins two lines; `at` itself if there is none.
std::size_t past_splices(std::string_view text, std::size_t at) {
  while (at < text.size() && text[at] == '\\') {
    const std::size_t end = text.find_first_not_of(" \t\f\v", at + 1);
    if (end == std::string_view::npos || (text[end] != '\n' && text[end] != '\r')) break;
    at = end + 1;
  }
  return at;
}

/// `#embed` reads any file into a value that a report may show, and libclang does not tell of it. So whatever
/// may be that directive is misspelled, and does not compile.
std::string without_embeds(std::string text) {
  std::string gap;
  for (std::size_t at = past_splices(text, 0); at < text.size();) {
    const std::size_t first = at;
    std::string word;
    for (; at < text.size() && is_word_char(text[at]); at = past_splices(text, at + 1)) word += text[at];
    if (word == "embed" && (contains(gap, "#") || contains(gap, "%:") || contains(gap, "*/")))
      text[first] = '_';
    if (at == text.size()) break;
    if (!word.empty() || text[at] == '\n') gap.clear();
    gap += text[at];
    at = past_splices(text, at + 1);
  }
  return text;
}

}  // namespace

Stage::Stage(Library library, std::vector<std::string> dependencies)
    : library_(std::move(library)),
      dependencies_(std::move(dependencies)),
      root_((folder_.path() / "stage").lexically_normal()) {
  set_stand_ins("");
  for (const InstalledHeader& installed : library_.headers) {
    Header* header = add_source(installed.path);
    header->name = installed.name;
    header->is_public = !is_private_path(installed.name);
  }
  follow_includes();
}

std::vector<std::string> Stage::with_include_flags(const std::vector<std::string>& arguments) const {
  std::vector<std::string> flags;
  for (const auto* folders : {&library_.include_directories, &dependencies_}) {
    for (const std::string& folder : *folders) {
      const std::string staged = join_path(staged_sources, folder);
      // A `stdint.h` for an old compiler, or the library's own `features.h`, must not hide the system's.
      const bool hides_system = std::ranges::any_of(headers_, [&](const Header& header) {
        return parent_path(header.staged) == staged && is_c_library_header(file_name(header.staged));
      });
      flags.push_back(fmt::format("{}{}/{}", hides_system ? "-idirafter" : "-I", root_, staged));
    }
  }
  flags.push_back(fmt::format("-I{}/{}", root_, staged_extras));
  add_all(flags, arguments);
  flags.push_back(fmt::format("-isystem{}/{}", root_, staged_stand_ins));
  return flags;
}

Header* Stage::find(std::string_view staged) const {
  const auto found = by_staged_path_.find(staged);
  return found != by_staged_path_.end() ? found->second : nullptr;
}

void Stage::write(const std::string& staged, std::string_view text) const {
  write_file(root_ + "/" + staged, text);
}

Header& Stage::add(const std::string& staged, std::string text) {
  Header& header = headers_.emplace_back(staged, std::move(text));
  by_staged_path_[staged] = &header;
  return header;
}

void Stage::set_stand_ins(const std::string& text) {
  const std::string staged(stand_ins_path);
  write(staged, add(staged, text).text);
}

Header* Stage::add_source(const std::string& path) {
  const std::string staged = join_path(staged_sources, path);
  if (Header* known = find(staged)) return known;
  const File* file = library_.source_of(path);
  if (file == nullptr) return nullptr;
  const bool is_rendered = library_.repo->find(path) == nullptr;
  const HeaderTemplate* source = is_rendered ? &library_.build.templates.at(path) : nullptr;
  Header& header = add(staged, is_rendered ? render_template(library_, *source) : std::string(file->text()));
  header.name = path;
  header.file = file;
  header.origin = !is_rendered                                        ? Header::Origin::file
                  : source->form == HeaderTemplate::Form::values_only ? Header::Origin::written
                                                                      : Header::Origin::rendered;
  const auto holds = [&](const std::string& folder) { return is_within(path, folder); };
  const auto& own = library_.include_directories;
  header.is_third_party =
      !holds(library_.directory) || is_vendored_path(relative_path(path, library_.directory)) ||
      (!is_rendered && std::ranges::any_of(dependencies_, holds) && std::ranges::none_of(own, holds));
  return &header;
}

Header* Stage::add_stand_in(std::string_view name) {
  const std::string staged = join_path(staged_stand_ins, name);
  if (Header* known = find(staged)) return known;
  Header& header = add(staged, export_stand_in(library_, name));
  header.name = name;
  write(staged, header.text);
  return &header;
}

/// By the name that it is installed or generated under.
Header* Stage::resolve_by_name(std::string_view name) {
  if (!is_plain_name(name)) return nullptr;
  const auto& installed = library_.headers;
  const auto listed = std::find_if(installed.begin(), installed.end(),
                                   [&](const InstalledHeader& one) { return one.name == name; });
  std::string path = listed != installed.end() ? listed->path : "";
  for (const auto& [made, source] : library_.build.templates) {
    const bool has_suffix = ("/" + made).ends_with("/" + std::string(name));
    if (path.empty() && (has_suffix || (is_own_name(name) && file_name(made) == file_name(name))))
      path = made;
  }
  Header* header = path.empty() ? nullptr : add_source(path);
  if (header != nullptr)
    write(join_path(staged_extras, name), fmt::format("#include \"{}/{}\"\n", root_, header->staged));
  return header;
}

bool Stage::is_own_name(std::string_view name) const {
  const std::string folder = std::string(before(name, "/")) + "/";
  return contains(name, "/") &&
         std::ranges::any_of(library_.headers, [&](auto& one) { return one.name.starts_with(folder); });
}

Header* Stage::resolve(const Header& includer, std::string_view name) {
  std::vector<std::string> folders = {std::string(parent_path(after(includer.staged, "/")))};
  add_all(folders, library_.include_directories);
  add_all(folders, dependencies_);
  for (const std::string& folder : folders) {
    const auto path = resolve_path(folder, name);
    if (Header* header = path ? add_source(*path) : nullptr) return header;
  }
  if (Header* header = resolve_by_name(name)) return header;
  // A copy of the library that is installed on this machine must not fill the gap.
  const bool is_own = is_own_name(name) || library_.build.export_headers.contains(file_name(name));
  return is_own && is_plain_name(name) && !is_one_of(before(name, "/"), {"sys", "linux", "net"})
             ? add_stand_in(name)
             : nullptr;
}

void Stage::follow_includes() {
  for (; followed_ < headers_.size(); ++followed_) {
    Header& header = headers_[followed_];
    if (header.file == nullptr) continue;
    std::string shown = header.text;
    for (const Directive& directive : header.lexed.directives) {
      const auto name = directive.included_name();
      Header* target = name ? resolve(header, *name) : nullptr;
      if (target != nullptr) header.mentions.push_back(target);
      if (target != nullptr || !name || !(name->starts_with('/') || contains(*name, ".."))) continue;
      // It leads out of the repository or nowhere. Under another name of the same length, it gets a stand-in.
      const auto first = shown.begin() + (name->data() - header.text.data());
      std::replace_if(first, first + name->size(), [](char c) { return c == '/' || c == '.'; }, '_');
    }
    write(header.staged, without_embeds(std::move(shown)));
  }
}

bool Stage::supply(Header* includer, std::string_view name) {
  const std::size_t known = headers_.size();
  Header* found = includer != nullptr ? resolve(*includer, name) : nullptr;
  if (found == nullptr && is_plain_name(name)) add_stand_in(name);
  follow_includes();
  return headers_.size() > known;
}

}  // namespace seamlint::cpp
