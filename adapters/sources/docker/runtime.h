#pragma once

#include <string>
#include <string_view>

#include "adapters/core/formats/version.h"
#include "adapters/sources/docker/stage.h"

namespace seamlint::docker {

/// A language that comes with the root image of a stage.
struct Runtime {
  const Stage* stage = nullptr;
  /// `python`, `node`, `go`, `rust` or `java`.
  std::string language;
  /// All that the image's tag can mean.
  VersionRange versions;
};

/// Unknown if the image does not tell.
Fact<Runtime> runtime_of(const Stage& stage, std::string_view language);

}  // namespace seamlint::docker
