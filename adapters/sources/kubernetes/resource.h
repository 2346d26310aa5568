#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "adapters/core/formats/document.h"

namespace seamlint::helm {
struct RenderedObject;
}

namespace seamlint::kubernetes {

/// How much of a resource may differ from what is applied. Each step includes those before it.
enum class Doubt : std::uint8_t {
  none,
  /// Its YAML lacks something that no lint reads, such as binary data.
  details,
  /// A generator's source cannot be read, so there may be more keys.
  keys,
  /// A patch cannot be read or applied, so only its kind, name and namespace are known.
  content,
  /// A plugin may change even its name and namespace.
  identity,
};

/// The YAML of one object on its way through Kustomize. Copies share it until one of them is edited.
class Resource {
 public:
  struct Identity {
    std::string name;
    std::string namespace_name;

    bool operator==(const Identity&) const = default;
  };

  /// What the kustomizations that it has passed through leave on it, for the steps at the very end.
  struct Trail {
    /// Innermost first.
    std::vector<std::string_view> prefixes;
    std::vector<std::string_view> suffixes;
    /// The entries of `vars` that take their value from it.
    std::vector<const Node*> variables;
  };

  /// Borrows the node, which must outlive it.
  static Resource written_as(const Node& node);
  static Resource generated(Node node);
  /// `node` is the object's, or an item of it if that is a `List`.
  static Resource rendered_as(const Node& node, const helm::RenderedObject& object);

  const Node& node() const { return *node_; }
  Node& edit();
  /// Null unless a chart renders it.
  const helm::RenderedObject* rendered() const { return rendered_; }

  const std::string& kind() const { return node()["kind"].text; }
  std::string_view group() const;
  std::string_view version() const;
  const std::string& name() const { return node()["metadata"]["name"].text; }
  const std::string& namespace_name() const { return node()["metadata"]["namespace"].text; }

  /// Of its `metadata.name`.
  Span span() const;

  Identity identity() const { return {name(), namespace_name()}; }
  /// Keeps what it had before a step that sets its name or namespace.
  void remember(Identity former) { former_.push_back(std::move(former)); }
  /// Oldest first, without the present one.
  const std::vector<Identity>& former_identities() const { return former_; }
  /// Each name that it has had, once, oldest first.
  std::vector<std::string_view> names() const;

  Trail& trail() { return trail_; }
  const Trail& trail() const { return trail_; }

  bool is_in_doubt(Doubt level) const { return doubt_ >= level; }
  void doubt(Doubt level) { doubt_ = std::max(doubt_, level); }
  /// For a resource whose data is replaced.
  void trust_keys() { doubt_ = doubt_ > Doubt::keys ? doubt_ : Doubt::none; }
  /// `part`, which lies in it, or a placeholder if its content is in doubt.
  const Node& trusted(const Node& part) const;

 private:
  const Node* node_ = nullptr;
  /// Null while the node is borrowed.
  std::shared_ptr<Node> owned_;
  const helm::RenderedObject* rendered_ = nullptr;
  std::vector<Identity> former_;
  Trail trail_;
  Doubt doubt_ = Doubt::none;
};

}  // namespace seamlint::kubernetes
