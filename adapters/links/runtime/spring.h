#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/runtime/program.h"

namespace seamlint::runtime {

/// One key of an `application.properties` or `application.yml`.
struct SpringProperty {
  /// Dotted.
  std::string key;
  /// The value as it is written.
  Span span;
  /// Its profile is surely active, and no later file, variable or option replaces it.
  bool is_in_force = true;
};

/// The settings of a Spring Boot application as one command starts it.
struct SpringSettings {
  const Run* run = nullptr;
  std::vector<SpringProperty> properties;
  /// False if it may take settings from elsewhere, such as a configuration server, or its profiles are
  /// unknown.
  bool is_complete = true;

  /// By an option, a variable or a file, with its placeholders filled in. Absent if nothing sets it.
  Fact<shell::Text> value_of(std::string_view key) const;
};

/// Null if it starts no such application.
const SpringSettings* spring_settings_of(const Program& program);

}  // namespace seamlint::runtime
