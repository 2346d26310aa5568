#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/core/formats/shell.h"

namespace seamlint::ci {

using shell::Text;
using Lookup = decltype(shell::Scope::lookup);

/// A matrix entry, an input or an environment variable.
struct Variable {
  std::string name;
  Text value;
  /// The type of a matrix value. Missing for any other, and for one that is computed.
  Node::Kind kind = Node::Kind::missing;
};

/// The last of this name, or null.
const Variable* find_variable(const std::vector<Variable>& variables, std::string_view name);
const Text* find_value(const std::vector<Variable>& variables, std::string_view name);

/// For a list or a message, with `…` for each unknown piece.
std::string shown(const Text& text);
/// The matrix entry, `env` value or input that supplies some of a value. Nothing if it is all written in
/// place.
Span supplied_piece(const Text& text);
/// That place, else the value's own.
Span supplier_of(const Text& text);

/// A scalar of a CI file as it stands, each line with its own place.
Text literal_text(const Node& node);

/// A scalar of a CI file, with each `$X` and `${{ x }}` looked up.
Text expand_scalar(const Node& node, const Lookup& lookup);

/// Each name before a `=` or `<` in a script: what it may write to a file of variables for later scripts.
std::vector<std::string_view> assigned_names(std::string_view script);

/// The variables in force at one moment. Copies are cheap and never change.
class Environment {
 public:
  Environment with(std::vector<Variable> variables) const;
  Environment with(std::string name, Text value) const;

  /// Null for one that the files do not set.
  const Text* find(std::string_view name) const;

 private:
  struct Layer {
    std::vector<Variable> variables;
    std::shared_ptr<const Layer> outer;
    std::size_t depth = 0;
  };

  std::shared_ptr<const Layer> innermost_;
};

}  // namespace seamlint::ci
