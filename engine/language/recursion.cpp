#include "engine/language/recursion.h"

#include "base/text.h"
#include "engine/language/lexer.h"
#include "engine/schema/validate.h"

namespace seamlint::engine {

const Type& recursion_owner(const Schema& schema, const Type& start, const Field& edge, Span span) {
  const Type& target = schema.target(edge);
  if (!start.is_a(target)) {
    reject(span,
           fmt::format("`{}` leads from `{}` to `{}`, so it cannot be repeated", edge.name, start.name,
                       target.name),
           fmt::format("`@recurse` starts with the vertex itself, which must be a `{}`", target.name));
  }
  const Type& owner =
      target.find_field(edge.name) != nullptr ? target : *origins_of(schema, start, edge.name)[0];
  const Type& next = schema.target(*owner.find_field(edge.name));
  if (&next != &target) {
    reject(span, fmt::format("`{}` cannot be repeated: it leads to `{}` here, but to `{}` on `{}`", edge.name,
                             target.name, next.name, owner.name));
  }
  return owner;
}

}  // namespace seamlint::engine
