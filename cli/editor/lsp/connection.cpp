#include "cli/editor/lsp/connection.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "adapters/core/tree/tree.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/driver/console.h"

namespace seamlint::editor {
namespace {

using Code = ProtocolError::Code;

void send(std::string_view members) {
  const std::string body = fmt::format(R"({{"jsonrpc":"2.0",{}}})", members);
  driver::print_out(fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body));
  driver::flush_out();
}

/// The last one counts, since the rest of a message whose length was wrong may come before it.
std::optional<std::size_t> length_in(std::string_view header) {
  const std::string lower = to_lower(header);
  if (!contains(lower, "content-length:")) return std::nullopt;
  const std::int64_t length =
      parse_integer(trim(before(after_last(lower, "content-length:"), "\r"))).value_or(-1);
  return length >= 0 && length <= static_cast<std::int64_t>(max_file_size) ? std::optional(length)
                                                                           : std::nullopt;
}

}  // namespace

bool Connection::read_some() {
  std::array<char, 1 << 16> bytes{};
  const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count > 0) input_.append(bytes.data(), count);
  return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

std::optional<std::string> Connection::next_body() {
  constexpr std::string_view blank_line = "\r\n\r\n";
  for (auto end = input_.find(blank_line); end != std::string::npos; end = input_.find(blank_line)) {
    const std::size_t begin = end + blank_line.size();
    const std::optional<std::size_t> length = length_in(std::string_view(input_).substr(0, end));
    if (length && input_.size() < begin + *length) break;
    std::string body = input_.substr(begin, length.value_or(0));
    input_.erase(0, begin + body.size());
    if (length) return body;
    respond("null", {Code::parse_error, "a message needs a valid `Content-Length` header"});
  }
  return std::nullopt;
}

std::optional<Message> Connection::next() {
  while (std::optional<std::string> body = next_body()) {
    Message message{.source = std::make_unique<TextSource>("message", std::move(*body))};
    Document document = parse_json(*message.source);
    if (document.problem) {
      respond("null", {Code::parse_error, "the message is no JSON: " + document.problem->message});
      continue;
    }
    Node& root = document.roots[0];
    const Node& id = root["id"];
    const bool has_valid_id = id.kind == Node::Kind::string || id.kind == Node::Kind::integer;
    if (has_valid_id) message.id = valid_utf8(id.span.text());
    if (!root["method"] && (root["result"] || root["error"])) continue;
    if (root["method"].kind != Node::Kind::string || (id && !has_valid_id)) {
      respond(has_valid_id ? message.id : "null",
              {Code::invalid_request,
               "a message is an object with a `method`, and any `id` is a number or a string"});
      continue;
    }
    message.method = root["method"].text;
    if (Node* params = root.find("params")) message.params = std::move(*params);
    return message;
  }
  return std::nullopt;
}

void respond(std::string_view id, std::string_view result) {
  send(fmt::format(R"("id":{},"result":{})", id, result));
}

void respond(std::string_view id, const ProtocolError& error) {
  send(fmt::format(R"("id":{},"error":{{"code":{},"message":{}}})", id, static_cast<int>(error.code),
                   json_quote(error.message)));
}

void notify(std::string_view method, std::string_view params) {
  send(fmt::format(R"("method":"{}","params":{})", method, params));
}

const std::string& string_in(const Node& object, std::string_view name) {
  if (object[name].kind == Node::Kind::string) return object[name].text;
  throw ProtocolError{Code::invalid_params, fmt::format("`{}` must be a string", name)};
}

std::uint32_t count_in(const Node& object, std::string_view name) {
  const std::int64_t value =
      object[name].kind == Node::Kind::integer ? object[name].integer().value_or(-1) : -1;
  if (value >= 0 && value <= INT32_MAX) return value;
  throw ProtocolError{Code::invalid_params, fmt::format("`{}` must be a whole number", name)};
}

}  // namespace seamlint::editor
