#include "adapters/sources/kubernetes/resource.h"

#include <utility>

#include "adapters/sources/helm/render/rendered.h"
#include "base/lists.h"
#include "base/path.h"

namespace seamlint::kubernetes {

Resource Resource::written_as(const Node& node) {
  Resource resource;
  resource.node_ = &node;
  return resource;
}

Resource Resource::generated(Node node) {
  Resource resource;
  resource.owned_ = std::make_shared<Node>(std::move(node));
  resource.node_ = resource.owned_.get();
  return resource;
}

Resource Resource::rendered_as(const Node& node, const helm::RenderedObject& object) {
  Resource resource = written_as(node);
  resource.rendered_ = &object;
  if (!object.has_known_shape) resource.doubt(Doubt::details);
  if (object.rendered->release->is_patched) resource.doubt(Doubt::content);
  return resource;
}

Node& Resource::edit() {
  if (owned_.use_count() != 1) {
    owned_ = std::make_shared<Node>(*node_);
    node_ = owned_.get();
  }
  return *owned_;
}

std::string_view Resource::group() const { return parent_path(node()["apiVersion"].text); }
std::string_view Resource::version() const { return file_name(node()["apiVersion"].text); }

Span Resource::span() const {
  const Node& written = node()["metadata"]["name"];
  return written ? written.span : node().span;
}

const Node& Resource::trusted(const Node& part) const {
  static const Node placeholder{.kind = Node::Kind::string, .text = std::string(helm::placeholder)};
  return is_in_doubt(Doubt::content) ? placeholder : part;
}

std::vector<std::string_view> Resource::names() const {
  std::vector<std::string_view> names;
  const auto add = [&](std::string_view one) { add_once(names, one); };
  for (const Identity& identity : former_) add(identity.name);
  add(name());
  return names;
}

}  // namespace seamlint::kubernetes
