#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/helm/charts/release.h"
#include "adapters/sources/helm/render/schema.h"
#include "adapters/sources/helm/template/evaluator.h"

namespace seamlint::helm {

struct Rendered;

/// Stands in a rendered key or scalar for each unknown piece. A map or list that may have more ends with it.
inline constexpr std::string_view placeholder = "{{ unknown }}";
/// The tag of a scalar that holds a guess at the name or namespace of its release.
inline constexpr std::string_view guess_tag = "!guess";

/// A piece of a template, a schema or a values file.
struct SourceText {
  static Fact<SourceText> at(Span span) { return span ? Fact<SourceText>(SourceText{span}) : std::nullopt; }

  Span span;
};

/// What a rendered scalar is made from.
struct Origin {
  /// The value, or for the two of `Chart.yaml` the scalar.
  Span span;
  /// Of the scalar, with no step for a list: `spec.template.spec.containers.image`.
  std::string path;
  std::string key;
  /// `.Chart.Version`, `.Chart.AppVersion`, or the key of the value.
  std::string_view input;
};

/// A document that a template writes. Each node lies where a person would edit it.
struct RenderedObject {
  const Rendered* rendered = nullptr;
  Node node;
  /// False if its template is not ours. What no value of ours sets then lies at the release.
  bool is_own = false;
  /// False if unknown text may hold keys or items.
  bool has_known_shape = true;
  /// The branches that its template passed over.
  std::shared_ptr<const std::vector<SourceText>> skipped;
  std::vector<Origin> origins;
};

/// A key that a rendered map or a values file has twice.
struct Repeat {
  static Repeat of(const RepeatedKey& repeated);

  Span span;
  Span earlier;
  std::string name;
  Truth loses_value = Truth::unknown;
  /// A scalar that values give, in a rendered map.
  bool is_scalar_from_values = false;
  /// The `false` in the values that keeps one of the two out for now. Empty if both are written.
  Span flag;
};

/// A key that an action prints, and that the values of the release lack.
struct MissingValue {
  Span span;
  std::string path;
  /// The keys of the same map that are spelled nearly so.
  std::vector<const Node*> near_misses;
};

/// What `helm template` makes of a release.
struct Rendered {
  Rendered(const Release& source, std::size_t allowed_steps);
  Rendered(const Rendered&) = delete;
  Rendered& operator=(const Rendered&) = delete;

  /// Whether a name holds that of an absent dependency, which may make the object.
  bool may_come_from_dependency(std::string_view name) const;

  const Release* release;
  std::size_t steps = 0;
  /// Why the work ended early. Empty if it did not.
  std::string limit_reached;
  /// By the path of their template, and then as written.
  std::deque<RenderedObject> objects;
  /// Whether its templates may make further objects.
  bool is_open = false;
  std::vector<std::string> absent_names;
  /// One for each template that fails. Helm stops at the first.
  std::vector<Failure> failures;
  std::vector<Violation> violations;
  std::vector<Repeat> repeats;
  std::vector<MissingValue> missing_values;
  std::vector<WrittenPath> missing_files;
};

}  // namespace seamlint::helm
