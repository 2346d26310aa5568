#include "adapters/links/support/bindings.h"

#include <optional>

#include "adapters/links/support/uses.h"
#include "adapters/sources/kubernetes/object.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/unless_empty.h"

namespace seamlint::support {
namespace {

struct Removal {
  const RemovedApi* api = nullptr;
  Span span;
};

Fact<Removal> removal_of(const kubernetes::Object& object) {
  const Node& written = object.node()["apiVersion"];
  if (kubernetes::text_of(written).is_unknown()) return unknown;
  const RemovedApi* api = find_removed_api(written.text, object.kind);
  if (api == nullptr) return std::nullopt;
  return Removal{api, written.span};
}

}  // namespace

void bind_support(engine::Bindings& bindings) {
  bindings.extend<Repo>()
      .edge("platform_release", [](const Repo&) { return releases(); })
      .edge("version_pin", [](const Repo& repo) { return std::span(repo.get<Pins>().all); });
  bindings.extend<docker::ImageReference>().edge("platform_release", releases_in);
  bindings.extend<kubernetes::Object>().edge("api_removal", removal_of);
  bindings.type<Release>("PlatformRelease")
      .property("platform", [](const Release& release) { return release.platform->id; })
      .property("title", [](const Release& release) { return release.platform->title; })
      .property("version", &Release::version)
      .property("last_day", &Release::last_day);
  bindings.type<Pin>("VersionPin")
      .located(&Pin::span)
      .property("is_one_of_several", &Pin::is_one_of_several)
      .edge("platform_release", &Pin::release);
  bindings.type<Removal>("KubernetesApiRemoval")
      .located(&Removal::span)
      .property("removed_in", [](const Removal& removal) { return &removal.api->removed_in; })
      .property("replacement", [](const Removal& removal) { return unless_empty(removal.api->replacement); })
      .edge("last_served_by", [](const Removal& removal) { return removal.api->last_served_by; });
}

}  // namespace seamlint::support
