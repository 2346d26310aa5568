#pragma once

#include "adapters/sources/manifest/bindings.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/go.h"
#include "adapters/sources/manifest/npm.h"
#include "adapters/sources/manifest/python/project.h"

namespace seamlint::manifest {

void bind_packages(engine::Bindings& bindings);

/// Gives `bind` the binder of each type that implements `Package`.
template <class Bind>
void extend_packages(engine::Bindings& bindings, Bind bind) {
  bind(bindings.extend<PythonProject>());
  bind(bindings.extend<CargoManifest>());
  bind(bindings.extend<NpmPackage>());
  bind(bindings.extend<GoModule>());
}

/// The resolver of an edge to `Package`. `get` gives a manifest, null, or a vector of them.
template <class Get>
auto to_packages(Get get) {
  return [get](const auto& object, const engine::Arguments& /*arguments*/, engine::Neighbors& out) -> void {
    const auto& found = std::invoke(get, object);
    if constexpr (std::is_pointer_v<std::remove_cvref_t<decltype(found)>>) {
      if (found != nullptr) add_manifests({found}, out);
    } else {
      add_manifests(found, out);
    }
  };
}

}  // namespace seamlint::manifest
