#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/runtime/program.h"

namespace seamlint::runtime {

/// A host, and perhaps a port, that a container calls.
struct Endpoint {
  const Container* container = nullptr;
  Span span;
  /// `environment`, `env_file` or `configuration`.
  std::string_view source;
  /// The variable, or the directive of nginx.
  std::string setting;
  /// Without `jdbc:` and a `+driver`. May be empty.
  std::string scheme;
  /// In lower case.
  std::string host;
  std::optional<std::int64_t> port;
  /// `host:port` for a message. Empty if that would show the value of an env file.
  std::string label;
};

std::vector<Endpoint> endpoints_of(const Container& container);

/// The Compose services of a tree that answer to a host name: all, or those of one service's directory.
Partial<const Container*> servers_named(const Container& caller, std::string_view host, bool is_anywhere);

}  // namespace seamlint::runtime
