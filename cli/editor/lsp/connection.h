#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "adapters/core/formats/document.h"
#include "base/source.h"

// JSON-RPC as the Language Server Protocol frames it, on standard input and output.
namespace seamlint::editor {

/// Answers a request with an error.
struct ProtocolError {
  enum class Code {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    not_initialized = -32002,
    request_failed = -32803,
  };

  Code code;
  std::string message;
};

struct Message {
  std::string method;
  /// As JSON; empty in a notification.
  std::string id;
  Node params;
  /// What the spans of `params` point into.
  std::unique_ptr<const Source> source;
};

class Connection {
 public:
  /// Takes the bytes that have come. False at the end of the input.
  bool read_some();
  /// The next whole request or notification. It answers a malformed one itself, and passes over responses.
  std::optional<Message> next();

 private:
  std::optional<std::string> next_body();

  std::string input_;
};

/// The results and parameters are JSON.
void respond(std::string_view id, std::string_view result);
void respond(std::string_view id, const ProtocolError& error);
void notify(std::string_view method, std::string_view params);

/// These throw `ProtocolError` for a node of another kind. `name` is for its message.
const std::string& string_in(const Node& object, std::string_view name);
std::uint32_t count_in(const Node& object, std::string_view name);

}  // namespace seamlint::editor
