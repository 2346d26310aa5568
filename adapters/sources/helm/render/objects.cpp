#include "adapters/sources/helm/render/objects.h"

#include <algorithm>

#include "adapters/core/formats/hcl.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

bool holds_unknown(std::string_view text) { return text.find(unknown_mark) != std::string_view::npos; }

std::string with_placeholders(std::string_view text) {
  return replace_all(replace_all(text, documents_mark, ""), unknown_mark, placeholder);
}

Truth are_equal_nodes(const Node& left, const Node& right) {
  if (holds_unknown(left.text) || holds_unknown(right.text)) return Truth::unknown;
  if (left.is_scalar() && right.is_scalar()) return truth(left.text == right.text);
  Truth all = truth(left.kind == right.kind && left.children.size() == right.children.size());
  for (std::size_t index = 0; all != Truth::no && index < left.children.size(); ++index) {
    const Node& one = left.children[index];
    const Node& other = right.children[index];
    all = both(all, are_equal_nodes(one, one.key == other.key ? other : right[one.key]));
  }
  return all;
}

/// Moves the nodes of a document from the rendered text to the files that it was made from.
class Placer {
 public:
  Placer(const Text& text, Span fallback, RenderedObject& object)
      : text_(text), fallback_(fallback), object_(object) {}

  Span place_of(Span rendered) const {
    const Span place = text_.place(rendered.begin, rendered.end);
    return place ? place : fallback_;
  }

  /// The key of `toYaml` lies in its values file, behind any quote.
  Span place_of_key(Span rendered) const {
    for (const Run& run : text_.runs_in(rendered.begin, rendered.end)) {
      if (run.kind == Run::Kind::key) return run.value->key_span;
    }
    return place_of(rendered);
  }

  /// Where a scalar is set, if it is wholly one value.
  Span place_in_values(const Node& scalar) const {
    const Run* only = nullptr;
    for (const Run& run : text_.runs_in(scalar.span.begin, scalar.span.end)) {
      const std::size_t begin = std::max<std::size_t>(run.begin, scalar.span.begin);
      const std::size_t end = std::min<std::size_t>(
          &run == &text_.runs.back() ? text_.chars.size() : (&run + 1)->begin, scalar.span.end);
      if (run.value == nullptr &&
          (run.kind == Run::Kind::layout || is_one_of(text_.chars.substr(begin, end - begin), {"\"", "'"})))
        continue;
      if (run.value == nullptr || (only != nullptr && only->value != run.value)) return {};
      if (only == nullptr) only = &run;
    }
    if (only == nullptr) return {};
    if (only->kind == Run::Kind::key) return only->value->key_span;
    const bool is_part = only->kind == Run::Kind::value && scalar.text.size() < only->value->text.size();
    return is_part ? text_.place(std::max(only->begin, scalar.span.begin), scalar.span.end)
                   : only->value->span;
  }

  void move(Node& node) {
    const Span lead = node.key_span ? place_of_key(node.key_span) : place_of_dash(node);
    const std::size_t outer_size = path_.size();
    if (node.key_span) {
      node.key_span = lead;
      if (holds_unknown(node.key)) {
        node.key = with_placeholders(node.key);
        object_.has_known_shape = false;
      }
      path_.append(path_.empty() ? "" : ".").append(node.key);
    }
    if (node.is_scalar()) {
      move_scalar(node, lead);
    } else {
      for (Node& child : node.children) move(child);
      const Span first = node.children.empty() ? Span()
                         : node.is_map()       ? node.children[0].key_span
                                               : node.children[0].span;
      const bool follows_lead =
          first && (!lead || (first.source == lead.source && first.begin >= lead.begin));
      node.span = follows_lead ? first : lead ? lead : first ? first : place_of(node.span);
    }
    path_.resize(outer_size);
  }

 private:
  /// Empty unless it is an item whose dash stands in a file.
  Span place_of_dash(const Node& node) const {
    const std::size_t at = node.span.begin == 0 ? std::string_view::npos
                                                : text_.chars.find_last_not_of(' ', node.span.begin - 1);
    if (at == std::string_view::npos || text_.chars[at] != '-' ||
        text_.runs_in(at, at + 1)[0].kind != Run::Kind::literal)
      return {};
    return text_.place(at, at + 1);
  }

  /// What follows a key or dash on its line, or else that itself.
  static Span rest_of_line(Span lead) {
    constexpr std::size_t longest = 500;
    if (!lead.has_lines()) return lead;
    const std::string_view rest =
        trim(without_prefix(before(lead.source->text().substr(lead.end, longest), "\n"), ":"));
    return rest.empty() ? lead : lead.source->span_of(rest);
  }

  void move_scalar(Node& node, Span lead) {
    const std::span<const Run> runs = text_.runs_in(node.span.begin, node.span.end);
    const bool is_quoted = node.span.end - node.span.begin != node.text.size();
    const bool is_written_out =
        runs.size() == 1 && runs[0].kind == Run::Kind::literal && (!lead || runs[0].begin < node.span.begin);
    const Span value = place_in_values(node);
    node.span = value ? value : is_written_out || !lead ? place_of(node.span) : rest_of_line(lead);
    note_origins(node, runs);
    if (!holds_unknown(node.text)) return;
    const bool is_string = is_quoted || !node.text.starts_with(unknown_mark) || path_.starts_with("data.") ||
                           contains(path_, "metadata.annotations.") || contains(path_, "metadata.labels.");
    object_.has_known_shape = object_.has_known_shape && is_string;
    node.text = with_placeholders(node.text);
    node.tag = expression_tag;
  }

  void note_origins(Node& node, std::span<const Run> runs) {
    constexpr std::size_t max_values = 8;
    std::uint8_t marks = 0;
    std::size_t count = 0;
    const Node* last = nullptr;
    for (const Run& run : runs) {
      marks |= run.marks;
      if (run.value != nullptr && std::exchange(last, run.value) != run.value && ++count <= max_values)
        object_.origins.push_back({run.value->span, path_, node.key, run.value->key});
    }
    if ((marks & Mark::guessed_name) != 0) node.tag = guess_tag;
    if ((marks & Mark::chart_version) != 0)
      object_.origins.push_back({node.span, path_, node.key, ".Chart.Version"});
    if ((marks & Mark::app_version) != 0)
      object_.origins.push_back({node.span, path_, node.key, ".Chart.AppVersion"});
  }

  const Text& text_;
  Span fallback_;
  RenderedObject& object_;
  std::string path_;
};

/// Helm cuts at each line that starts with `---`, wherever it stands.
std::vector<std::string_view> documents_of(std::string_view text) {
  std::vector<std::string_view> documents;
  for (text = without_prefix(trim(text), "---"); !text.empty(); text = after(text, "\n---")) {
    const std::string_view document = before(text, "\n---");
    if (trim(document).empty()) continue;
    documents.push_back(trim(document));
  }
  return documents;
}

std::size_t bytes_of(const Node& node) {
  std::size_t size = sizeof(Node) + sizeof(Origin) + node.text.size();
  for (const Node& child : node.children) size += bytes_of(child) + node.key.size();
  return size;
}

}  // namespace

Repeat Repeat::of(const RepeatedKey& repeated) {
  const Truth is_equal =
      repeated.first.kind == Node::Kind::null ? Truth::yes : are_equal_nodes(repeated.first, repeated.later);
  return {repeated.later.key_span, repeated.first.key_span, repeated.later.key, negate(is_equal)};
}

void add_objects(Heap& heap, const Text& text, const RenderedObject& blank, Span fallback,
                 Rendered& rendered) {
  const RenderedSource source(text);
  for (const std::string_view document : documents_of(text.chars)) {
    heap.spend(100 + document.size() / 8);
    Yaml yaml = source.read(document, true);
    RenderedObject object = blank;
    Placer placer(text, fallback, object);
    if (!yaml.fault && !yaml.roots.empty() && !yaml.roots[0].is_map())
      yaml.fault = {yaml.roots[0].span.begin, "a document must be a map"};
    if (yaml.fault && !holds_unknown(document)) {
      const Span place = text.place(yaml.fault->offset, yaml.fault->offset + 1);
      const std::span<const Run> runs = text.runs_in(yaml.fault->offset, yaml.fault->offset + 1);
      const Span written =
          !runs.empty() && runs[0].value != nullptr && runs[0].written ? runs[0].written : place;
      throw Failure{Failure::Kind::yaml,
                    written        ? written
                    : blank.is_own ? fallback
                                   : Span(),
                    "its output is no YAML: " + yaml.fault->message};
    }
    rendered.is_open = rendered.is_open || yaml.may_have_more || yaml.fault;
    if (yaml.fault || yaml.roots.empty()) continue;
    for (const RepeatedKey& repeated : yaml.repeats) {
      if (!blank.is_own || holds_unknown(repeated.later.key)) continue;
      Repeat& repeat = rendered.repeats.emplace_back(Repeat::of(repeated));
      const auto is_from_values = [&](Span part) {
        return Text{.runs = text.runs_in(part.begin, part.end)}.summary().value != nullptr;
      };
      repeat.is_scalar_from_values = repeated.later.is_scalar() &&
                                     (is_from_values(repeat.span) || placer.place_in_values(repeated.later));
      repeat.span = placer.place_of_key(repeat.span);
      repeat.earlier = placer.place_of_key(repeat.earlier);
    }
    object.node = std::move(yaml.roots[0]);
    // Objects outlast the heap, so they also count towards the steps that all releases share.
    const std::size_t bytes = bytes_of(object.node);
    heap.charge(bytes);
    heap.spend(bytes / 8);
    placer.move(object.node);
    rendered.objects.push_back(std::move(object));
  }
}

}  // namespace seamlint::helm
