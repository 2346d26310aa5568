#include "adapters/sources/imports/script_config.h"

#include "adapters/sources/imports/tokens.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

class ObjectReader {
 public:
  explicit ObjectReader(const File& file) : file_(file), tokens_(file.text(), Dialect::javascript) {}

  Node read() {
    std::size_t value = find_top_level([&](std::size_t at) {
      return (tokens_[at - 2].is_word("export") && tokens_[at - 1].is_word("default")) ||
             (tokens_[at - 2].is_word("exports") && tokens_[at - 1].is_mark("="));
    });
    if (tokens_[value].is_word("defineConfig")) value += 2;
    if (tokens_[value].kind == Token::Kind::word && !tokens_[value + 1].opens()) {
      const std::string_view name = tokens_[value].text;
      value = find_top_level(
          [&](std::size_t at) { return tokens_[at - 2].is_word("const") && tokens_[at - 1].is_word(name); });
      while (value < tokens_.size() && !tokens_[value - 1].is_mark("=")) ++value;
    }
    at_ = value;
    return tokens_[at_].is_mark("{") ? read_group(0) : Node();
  }

 private:
  static constexpr int max_depth = 32;

  template <class Test>
  std::size_t find_top_level(Test test) const {
    std::size_t at = 0;
    while (at < tokens_.size() && !test(at)) at = tokens_.past_group(at, tokens_.size());
    return at;
  }

  bool is_at_item_end() const {
    return at_ >= tokens_.size() || tokens_[at_].closes() || tokens_[at_].is_mark(",");
  }

  Node read_value(int depth) {
    const Token& token = tokens_[at_];
    Node node;
    if (token.is_string()) {
      node = {.kind = Node::Kind::string, .text = std::string(token.text), .span = file_.span_of(token.text)};
      ++at_;
    } else if ((token.is_mark("{") || token.is_mark("[")) && depth < max_depth) {
      node = read_group(depth + 1);
    }
    if (is_at_item_end()) return node;
    while (!is_at_item_end()) at_ = tokens_.past_group(at_, tokens_.size());
    return {};
  }

  Node read_group(int depth) {
    Node group{.kind = tokens_[at_].is_mark("{") ? Node::Kind::map : Node::Kind::list,
               .span = file_.span_of(tokens_[at_].text)};
    do {
      const Token& key = tokens_[++at_];
      if (is_at_item_end()) continue;
      const bool has_key = group.is_map() && tokens_[at_ + 1].is_mark(":");
      if (has_key) at_ += 2;
      Node child = read_value(depth);
      if (has_key) {
        child.key = key.text;
        child.key_span = file_.span_of(key.text);
      }
      if (has_key || group.is_list()) group.children.push_back(std::move(child));
    } while (tokens_[at_].is_mark(","));
    ++at_;
    return group;
  }

  const File& file_;
  const Tokens tokens_;
  std::size_t at_ = 0;
};

struct ExportedObject {
  explicit ExportedObject(const File& file) : root(ObjectReader(file).read()) {}

  Node root;
};

/// `@app/*` for `^@app/(.*)$`, and `vue` for webpack's `vue$`.
std::string alias_pattern(std::string_view key) {
  const std::string plain = replace_all(without_suffix(without_prefix(key, "^"), "$"), "\\", "");
  const std::size_t end = plain.find_first_of("([*+?|");
  return end == std::string::npos ? plain : std::string(without_suffix(plain.substr(0, end), ".")) + "*";
}

}  // namespace

const Node& exported_object(const File& file) { return file.get<ExportedObject>().root; }

BundlerNames BundlerNames::parse(const Source& source) {
  constexpr std::size_t max_tokens_before_list = 12;
  const Tokens tokens(source.text(), Dialect::javascript);
  BundlerNames names;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string word = to_lower(tokens[at].text.substr(0, 40));
    const bool is_alias = contains(word, "alias") ||
                          is_one_of(word, {"modulenamemapper", "fallback", "remotes", "extranodemodules"});
    if (!is_alias && !is_one_of(word, {"external", "externals", "globals"})) continue;
    std::size_t open = at + 1;
    while (open < at + max_tokens_before_list && !tokens[open].opens() && !tokens[open].closes() &&
           !tokens[open].is_mark(";") && !(tokens[open].is_mark(",") && tokens[open - 1].is_string()))
      ++open;
    const std::size_t end = tokens.past_group(open, tokens.size());
    for (++at; at < end; ++at) {
      const Token& token = tokens[at];
      const bool is_name =
          token.kind == Token::Kind::word && (tokens[at + 1].is_mark(":") || tokens[at + 1].is_mark("="));
      if (!is_name && !token.is_string() && token.kind != Token::Kind::piece) continue;
      std::string name = is_alias ? alias_pattern(token.text) : std::string(token.text);
      if (name != "*") (is_alias ? names.aliases : names.externals).push_back(std::move(name));
    }
    at = end - 1;
  }
  sort_unique(names.aliases);
  sort_unique(names.externals);
  return names;
}

}  // namespace seamlint::imports
