#include "cli/driver/fix/data_edits.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json_writer.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

/// Without the notices of `yaml_of`: a fix adds nothing to a report.
struct DataFile {
  explicit DataFile(const Source& source) {
    const std::string_view suffix = extension(source.path());
    if (suffix == ".yaml" || suffix == ".yml") document = parse_yaml(source);
    if (suffix == ".toml") document = parse_toml(source);
    if (suffix == ".json") document = parse_json(source);
  }

  Document document;
};

bool encloses(Span outer, Span inner) {
  return outer.has_lines() && outer.begin <= inner.begin && inner.end <= outer.end;
}

/// The spans of a TOML table's values lie outside its own, so every node is looked at.
bool find_holder(std::span<const Node> siblings, Span place, std::vector<const Node*>& nodes,
                 std::vector<std::size_t>& positions) {
  for (const Node& node : siblings) {
    nodes.push_back(&node);
    positions.push_back(&node - siblings.data());
    // The innermost counts: a list of one item may have that item's span.
    if (encloses(node.key_span, place) || find_holder(node.children, place, nodes, positions) ||
        node.span == place || (node.is_scalar() && encloses(node.span, place))) {
      return true;
    }
    nodes.pop_back();
    positions.pop_back();
  }
  return false;
}

bool has_same_data(const Node& left, const Node& right) {
  return left.kind == right.kind && left.key == right.key && left.text == right.text &&
         std::ranges::equal(left.children, right.children, has_same_data);
}

/// Whether `longer` is `shorter` with one more child at `position`.
bool has_one_more(const Node& longer, const Node& shorter, std::size_t position) {
  if (longer.children.size() != shorter.children.size() + 1) return false;
  for (std::size_t i = 0; i < shorter.children.size(); ++i) {
    if (!has_same_data(shorter.children[i], longer.children[i < position ? i : i + 1])) return false;
  }
  return true;
}

/// Whether a tool gets the text back from the value. It does not from the number `3.10`.
bool keeps_text(const Node& value, const Node& earlier) {
  if (value.kind == Node::Kind::real) return earlier.kind != Node::Kind::string && !value.text.ends_with('0');
  if (value.kind == Node::Kind::integer)
    return value.integer() && std::to_string(*value.integer()) == value.text;
  return value.kind == Node::Kind::string || value.kind == earlier.kind;
}

bool holds_commands(const Node* node) {
  return contains(node->key, "script") || contains(node->key, "command") ||
         is_one_of(node->key, {"run", "cmd", "cmds", "entry", "entrypoint", "args", "test"});
}

std::size_t entry_begin(const Node& node) {
  return node.key_span.has_lines() ? node.key_span.begin : node.span.begin;
}

/// The span of a YAML block reaches to the next token, over any comments.
std::size_t entry_end(const Node& node) {
  const std::string_view written = node.span.text();
  if (!node.children.empty() && !written.starts_with('[') && !written.starts_with('{'))
    return entry_end(node.children.back());
  const std::size_t end = node.span.begin + (written.find_last_not_of(" \n") + 1);
  return node.key_span.has_lines() ? std::max<std::size_t>(end, node.key_span.end) : end;
}

}  // namespace

bool is_sound_data(const Source& source) { return !DataFile(source).document.problem; }

std::optional<DataPlace> DataPlace::at(Span place, std::size_t& budget) {
  const Document& document = file_of(place).get<DataFile>().document;
  DataPlace found(place, budget);
  if (document.problem || !find_holder(document.roots, place, found.nodes_, found.positions_))
    return std::nullopt;
  return found.nodes_.size() > 1 ? std::optional(found) : std::nullopt;
}

bool DataPlace::is_plain_value() const {
  return node().is_scalar() && place_.text().size() >= node().text.size() &&
         std::ranges::none_of(nodes_, holds_commands);
}

bool DataPlace::continues_text() const {
  const bool is_script = node().span.text().starts_with('|') && std::ranges::any_of(nodes_, holds_commands);
  return node().is_scalar() && !is_script && place_.start().line > node().span.start().line;
}

std::optional<Splice> DataPlace::first_that_fits(std::span<const Splice> spellings, const Test& fits) const {
  const std::string_view text = place_.source->text();
  for (const Splice& spelling : spellings) {
    if (*budget_ < text.size()) break;
    *budget_ -= text.size();
    const TextSource edited(std::string(place_.path()), spelling.applied_to(text));
    const Document document = DataFile(edited).document;
    if (document.problem) continue;
    std::span<const Node> siblings = document.roots;
    const Node* holder = nullptr;
    for (const std::size_t index : std::span(positions_).first(positions_.size() - 1)) {
      holder = index < siblings.size() ? &siblings[index] : &missing_node();
      siblings = holder->children;
    }
    if (fits(*holder)) return spelling;
  }
  return std::nullopt;
}

std::optional<Splice> DataPlace::replace(const Splice& splice) const {
  const bool is_key = encloses(node().key_span, place_);
  if (!is_key && !node().is_scalar()) return rewrite(splice);
  const Span token = is_key ? node().key_span : node().span;
  if (splice.begin < token.begin) return std::nullopt;
  std::string wanted = is_key ? node().key : node().text;

  // The content differs from what is written by quotes, escapes and indentation, so count the occurrences.
  const std::string_view written = token.text();
  const std::size_t offset = splice.begin - token.begin;
  const std::string_view old = written.substr(offset, splice.end - splice.begin);
  std::size_t at = wanted.find(old);
  for (auto earlier = written.find(old); earlier < offset && at != std::string::npos;
       earlier = written.find(old, earlier + 1)) {
    at = wanted.find(old, at + 1);
  }
  if (at == std::string::npos) return std::nullopt;
  wanted.replace(at, old.size(), splice.text);

  const std::string quoted = json_quote(splice.text);
  const std::vector<Splice> spellings = {splice,
                                         {splice.begin, splice.end, quoted.substr(1, quoted.size() - 2)},
                                         {splice.begin, splice.end, replace_all(splice.text, "'", "''")},
                                         {token.begin, token.end, json_quote(wanted)}};
  return first_that_fits(spellings, [&](const Node& holder) {
    if (holder.children.size() != parent().children.size()) return false;
    const Node& made = holder.children[position()];
    return is_key ? made.key == wanted : made.text == wanted && keeps_text(made, node());
  });
}

std::optional<Splice> DataPlace::rewrite(const Splice& splice) const {
  return first_that_fits({&splice, 1}, [](const Node& /*holder*/) { return true; });
}

std::optional<Splice> DataPlace::remove() const {
  const std::vector<Node>& siblings = parent().children;
  // An empty list often means something else than no list.
  if (siblings.size() == 1) return std::nullopt;
  const std::string_view text = place_.source->text();
  const std::size_t begin = entry_begin(node());
  const std::size_t end = entry_end(node());
  std::vector<Splice> spellings = {{line_start(text, begin), std::min(line_end(text, end) + 1, text.size())}};
  const auto add_between = [&](std::size_t from, std::size_t to) {
    if (from < to) spellings.push_back({from, to});
  };
  if (position() + 1 < siblings.size()) add_between(begin, entry_begin(siblings[position() + 1]));
  if (position() > 0) add_between(entry_end(siblings[position() - 1]), end);
  return first_that_fits(spellings,
                         [&](const Node& holder) { return has_one_more(parent(), holder, position()); });
}

std::optional<Splice> DataPlace::add(const std::string& text) const {
  const std::string_view all = place_.source->text();
  const std::size_t begin = entry_begin(node());
  const std::size_t end = entry_end(node());
  const std::size_t last = line_end(all, end);
  const std::string_view lead = all.substr(line_start(all, begin), begin - line_start(all, begin));
  const std::string indent(lead.starts_with('\t') ? lead : std::string(lead.size(), ' '));
  const std::string quoted = parent().is_map() ? text : json_quote(text);

  std::vector<Splice> spellings;
  if (parent().is_list() && trim(lead) == "-") {
    for (const std::string& item : {text, quoted})
      spellings.push_back({last, last, fmt::format("\n{}{}", lead, item)});
  } else if (trim(lead).empty() || trim(lead) == "-") {
    const bool has_comma = trim(all.substr(end, last - end)).starts_with(',');
    spellings.push_back({last, last, fmt::format("\n{}{}{}", indent, quoted, has_comma ? "," : "")});
    spellings.push_back({end, end, fmt::format(",\n{}{}", indent, quoted)});
  }
  spellings.push_back({end, end, ", " + quoted});
  return first_that_fits(spellings, [&](const Node& holder) {
    return has_one_more(holder, parent(), position() + 1) &&
           (holder.is_map() || holder.children[position() + 1].text == text);
  });
}

std::optional<Splice> DataPlace::add_beside(const std::string& key, const std::string& line) const {
  if (node().key == key) return add(line);
  if (!node().entries().empty()) {
    DataPlace first = *this;
    first.nodes_.push_back(node().children.data());
    first.positions_.push_back(0);
    return first.add(line);
  }
  if (!node().is_scalar() || !node().key_span.has_lines()) return std::nullopt;
  const std::string indent(node().key_span.start().column + 1, ' ');
  const std::vector<Splice> spellings = {
      {node().key_span.end, node().span.end,
       fmt::format(":\n{0}{1}: {2}\n{0}{3}", indent, key, node().span.text(), line)},
      {node().span.begin, node().span.end, fmt::format("{{{}: {}, {}}}", key, node().span.text(), line)}};
  return first_that_fits(spellings, [&](const Node& holder) {
    return holder.children.size() == parent().children.size() &&
           holder.children[position()].children.size() == 2 &&
           holder.children[position()][key].text == node().text;
  });
}

}  // namespace seamlint::driver
