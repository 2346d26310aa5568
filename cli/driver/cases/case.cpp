#include "cli/driver/cases/case.h"

#include <algorithm>

#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/settings/table.h"

namespace seamlint::driver {
namespace {

/// The path in a line that opens a file; else empty.
std::string_view section_name(std::string_view line) {
  line = without_suffix(without_suffix(line, "\n"), "\r");
  const bool opens =
      line.size() > 6 && line.starts_with("-- ") && line.ends_with(" --") && !is_space(line[3]);
  return opens ? line.substr(3, line.size() - 6) : std::string_view();
}

std::string& new_file(Case& test, std::string_view name) {
  CaseFiles* tree = &test.files;
  std::string_view path = name;
  if (name.starts_with('@')) {
    const std::string_view tag = before(name.substr(1), "/");
    auto entry =
        std::find_if(test.tagged.begin(), test.tagged.end(), [&](auto& one) { return one.first == tag; });
    tree = entry != test.tagged.end() ? &entry->second : &test.tagged.emplace_back(tag, CaseFiles()).second;
    path = after(name, "/");
  } else if (name.starts_with("+fixed/") || name.starts_with("+unsafe/")) {
    tree = name.starts_with("+fixed/") ? &test.fixed : &test.fixed_unsafely;
    path = after(name, "/");
  }
  if (path.empty() || resolve_path("", path) != path ||
      contains(fmt::format("/{}/", to_lower(path)), "/.git/")) {
    throw Error(fmt::format("a case cannot hold the path `{}`", name),
                "paths are relative, without `..` or `.git`");
  }
  const auto [entry, is_new] = tree->try_emplace(std::string(path));
  if (!is_new) throw Error(fmt::format("the case holds `{}` twice", name));
  return entry->second;
}

void check_header(const Node& header, const Source& source) {
  const std::vector<std::string_view> known = {"about", "lint",  "findings", "mentions", "since", "bump",
                                               "abi",   "items", "lints",    "silent",   "peer"};
  for (const Node& entry : header.entries()) {
    // Any other key is the author's note, unless it looks like a slip.
    if (has_item(known, entry.key)) continue;
    const std::string nearest = did_you_mean(entry.key, known);
    if (!nearest.empty())
      throw Error(Diagnostic{entry.key_span, fmt::format("unknown key `{}`", entry.key), nearest});
  }
  if (header["lint"] || header["bump"] || header["abi"] || header["items"] || header["lints"] ||
      header["silent"])
    return;
  throw Error(Diagnostic{source.whole(), "the header says nothing to check",
                         "give `lint` and `findings`, or `bump`"});
}

}  // namespace

Case::Case(const std::string& name, std::string bytes) {
  // Sections are found by line feeds. With any, files keep their line ends, which a case may be about.
  if (!contains(bytes, "\n")) bytes = normalize_text(std::move(bytes));
  std::string header_text;
  std::string* target = &header_text;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view line = rest.substr(0, before(rest, "\n").size() + 1);
    rest.remove_prefix(line.size());
    if (const std::string_view path = section_name(line); !path.empty()) {
      target = &new_file(*this, path);
    } else {
      *target += line;
    }
  }
  body = bytes.substr(header_text.size());
  header_source = std::make_unique<TextSource>(name, std::move(header_text));
  header = read_toml(*header_source);
  check_header(header, *header_source);
}

std::string Case::with_values(const std::map<std::string, std::string>& values) const {
  std::string text(header_source->text());
  if (!text.ends_with('\n')) text += '\n';
  for (const auto& [key, value] : values) {
    if (!header[key]) text += fmt::format("{} = {}\n", key, value);
  }
  // From the end, so that the places of earlier values hold.
  for (auto entry = header.entries().rbegin(); entry != header.entries().rend(); ++entry) {
    if (values.contains(entry->key))
      text.replace(entry->span.begin, entry->span.text().size(), values.at(entry->key));
  }
  return (before(body, "\n").ends_with('\r') ? replace_all(text, "\n", "\r\n") : text) + body;
}

}  // namespace seamlint::driver
