#include "adapters/links/helm/release_builder.h"

#include <algorithm>

#include "adapters/core/formats/glob.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/templates.h"
#include "adapters/links/commands/absence.h"
#include "base/path.h"

namespace seamlint::helm {
namespace {

/// The pieces between those of `separator` that have no backslash and lie outside braces.
std::vector<shell::Text> split_unescaped(const shell::Text& text, char separator) {
  std::vector<shell::Text> pieces;
  std::size_t begin = 0;
  bool is_in_braces = false;
  for (std::size_t at = 0; at < text.value.size() && pieces.size() < max_document_depth; ++at) {
    const char c = text.value[at];
    if (c == '{' || c == '}') is_in_braces = c == '{';
    if (c == '\\') ++at;
    if (c != separator || is_in_braces) continue;
    pieces.push_back(text.substr(begin, at - begin));
    begin = at + 1;
  }
  pieces.push_back(text.substr(begin));
  return pieces;
}

std::string without_escapes(std::string_view text) {
  return replace_all(replace_all(text, "\\.", "."), "\\,", ",");
}

Span place_of_text(const shell::Text& text, Span fallback) {
  Span place = text.value.empty() ? Span() : text.origin();
  if (!place.has_lines()) return text.written ? text.written : fallback;
  place.end = std::min<std::size_t>(place.end, place.begin + text.value.size());
  return place;
}

Node flag_value(const shell::Text& text, Typing typing, Span fallback) {
  Node node{.kind = Node::Kind::string,
            .text = without_escapes(text.value),
            .span = place_of_text(text, fallback),
            .tag = "!!str"};
  const std::string word = to_lower(node.text);
  if (typing == Typing::unknown) {
    node.text = unknown_mark;
  } else if (!text.is_known()) {
    node.text = replace_all(node.text, unknown_text, unknown_mark);
  } else if (word.size() > 1 && word.starts_with('{') && word.ends_with('}')) {
    node = {.kind = Node::Kind::list, .span = node.span};
    for (const shell::Text& item : split_unescaped(text.substr(1, text.value.size() - 2), ',')) {
      if (!item.value.starts_with('{')) node.children.push_back(flag_value(item, typing, fallback));
    }
  } else if (typing == Typing::by_spelling && is_one_of(word, {"true", "false", "null"})) {
    node.kind = word == "null" ? Node::Kind::null : Node::Kind::boolean;
    node.text = word;
  } else if (typing == Typing::by_spelling && parse_integer(word) &&
             (word == "0" || !word.starts_with('0'))) {
    node.kind = Node::Kind::integer;
    node.tag = flag_integer_tag;
  }
  return node;
}

/// Flux fills in `${NAME}`, and a helmfile is a template.
void hide_placeholders(Node& node, Release::Kind kind) {
  if (contains(node.text, "${") || (kind == Release::Kind::helmfile && contains(node.text, "{{")))
    node.text = unknown_mark;
  for (Node& child : node.children) hide_placeholders(child, kind);
}

bool is_rewritten(const File& file) {
  return std::ranges::any_of(commands::Absence{&file.repo(), file.path()}.writers(),
                             [](const commands::Sign& sign) { return sign.makes_it().value_or(false); });
}

}  // namespace

shell::Text text_in(const Node& node) {
  std::string text = node.is_map() ? std::string(unknown_text) : mark_placeholders(node.text);
  if (contains(text, "$")) text = shell::expand(shell::parse_template(text), {}).value;
  const bool is_as_written = text == node.text;
  return shell::Text::of(text, is_as_written ? node.span_of(0, text.size()) : node.span);
}

ReleaseBuilder::ReleaseBuilder(Release::Kind kind, const Chart& chart, Span span, Statements& found)
    : release{.kind = kind, .chart = &chart, .span = span}, found_(found) {}

void ReleaseBuilder::finish() && {
  if (!release.chart->is_own || release.chart->is_library()) return;
  for (Release& variant : variants_) {
    Release& added = found_.releases.emplace_back(release);
    added.layers = std::move(variant.layers);
    added.values_files = std::move(variant.values_files);
    added.made_nodes = std::move(variant.made_nodes);
    added.has_unread_layer = release.has_unread_layer || variant.has_unread_layer;
  }
}

void ReleaseBuilder::set_names(std::string_view name, std::string_view namespace_name) {
  release.name = if_known(name).value_or("");
  release.namespace_name = if_known(namespace_name).value_or("");
}

void ReleaseBuilder::add_file(const shell::Text& text, std::string_view directory, bool is_optional) {
  const Repo& repo = *release.chart->repo;
  const bool is_local = !contains(text.value, "://") && text.value != "-" && !text.value.ends_with(".gotmpl");
  const WrittenPath written = WrittenPath::from(place_of_text(text, release.span), text.value, directory);
  if (!is_local || !written.path || !text.is_known() || has_wildcard(text.value)) {
    release.has_unread_layer = true;
    if (is_local && written.path) add_each_fitting(replace_all(*written.path, "*", unknown_text));
    return;
  }
  found_.paths.push_back({written, "values", true, is_optional || release.may_fail});
  const File* file = repo.find(*written.path);
  if (file != nullptr && is_rewritten(*file)) release.has_unread_layer = true;
  // One that is a template is filled in first, and does not parse as it stands.
  if (file != nullptr && helm_yaml_of(*file).fault && contains(file->text(), "{{")) file = nullptr;
  for (Release& variant : variants_) variant.add_file(file);
}

void ReleaseBuilder::add_each_fitting(std::string_view pattern) {
  const std::string_view folder = parent_path(before(pattern, unknown_text));
  // With too little known, it would fit any manifest.
  const bool is_telling = contains(pattern, "values") ||
                          (is_within(folder, release.chart->directory) && folder != release.chart->directory);
  if (!is_telling || variants_.size() > 1) return;
  const std::vector<std::string_view> pieces = split(pattern, unknown_text[0]);
  const std::vector<std::string> parts(pieces.begin(), pieces.end());
  std::vector<Release> variants;
  for (const File* file : release.chart->repo->files_under(folder)) {
    const std::string& path = file->path();
    if (!is_one_of(extension(path), {".yaml", ".yml"}) ||
        std::ranges::count(path, '/') != std::ranges::count(pattern, '/'))
      continue;
    if (variants.size() < max_releases_of_chart && parts_fit(parts, path) && !helm_yaml_of(*file).fault)
      variants.emplace_back(variants_.front()).add_file(file, Layer::Kind::guessed_file);
  }
  if (!variants.empty()) variants_ = std::move(variants);
}

void ReleaseBuilder::add_made(const Node& root, Layer::Kind kind) {
  const auto kept = std::make_shared<const Node>(root);
  for (Release& variant : variants_) {
    variant.made_nodes.push_back(kept);
    variant.layers.push_back({kind, kept.get()});
  }
}

void ReleaseBuilder::add_embedded(const Node& map) {
  if (map.is_scalar()) release.has_unread_layer = true;
  if (!map.is_map()) return;
  Node root = map;
  hide_placeholders(root, release.kind);
  add_made(root, Layer::Kind::embedded);
}

void ReleaseBuilder::add_assignments(const shell::Text& text, Typing typing) {
  for (const shell::Text& assignment :
       typing == Typing::unknown ? std::vector{text} : split_unescaped(text, ',')) {
    const std::size_t equals = assignment.value.find('=');
    if (equals != std::string::npos)
      add_assignment(assignment.substr(0, equals), assignment.substr(equals + 1), typing);
    if (equals == std::string::npos && !assignment.value.empty()) release.has_unread_layer = true;
  }
}

void ReleaseBuilder::add_assignment(const shell::Text& path, const shell::Text& value, Typing typing) {
  if (!path.is_known()) {
    release.has_unread_layer = true;
    return;
  }
  // An index changes one item of a list that other layers may have filled.
  const std::size_t bracket = path.value.find('[');
  Node node = flag_value(value, bracket == std::string::npos ? typing : Typing::unknown, release.span);
  const std::vector<shell::Text> keys = split_unescaped(path.substr(0, bracket), '.');
  for (auto key = keys.rbegin(); key != keys.rend(); ++key) {
    node.key = without_escapes(key->value);
    node.key_span = place_of_text(*key, release.span);
    Node map{.kind = Node::Kind::map, .span = node.key_span};
    map.children.push_back(std::move(node));
    node = std::move(map);
  }
  add_made(node, Layer::Kind::flag);
}

}  // namespace seamlint::helm
