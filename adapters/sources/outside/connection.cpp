#include "adapters/sources/outside/connection.h"

#include <simdjson.h>

#include <cstdio>

#include "base/error.h"
#include "base/text.h"

namespace seamlint::outside {
namespace {

void forward_error_line(std::string_view line) {
  std::fputs(fmt::format("adapter: {}\n", printable(line)).c_str(), stderr);
}

std::optional<Answer> read_answer(const std::string& line) {
  simdjson::dom::parser parser;
  simdjson::dom::object fields;
  if (parser.parse(line).get(fields) != simdjson::SUCCESS) return std::nullopt;
  Answer answer;
  for (const auto [key, value] : fields) {
    const std::string name(key);
    if (simdjson::dom::array items; value.get(items) == simdjson::SUCCESS) {
      auto& list = answer.lists[name];
      for (const simdjson::dom::element item : items) list.push_back(simdjson::minify(item));
    } else if (simdjson::dom::object members; value.get(members) == simdjson::SUCCESS) {
      for (const auto [member, item] : members)
        answer.objects[name][std::string(member)] = simdjson::minify(item);
    } else if (value.is_string()) {
      answer.strings[name] = value.get_string().value();
    } else if (value.is_bool()) {
      answer.flags[name] = value.get_bool().value();
    }
  }
  return answer;
}

}  // namespace

Connection::Connection(std::string command, std::chrono::seconds time_limit)
    : command_(std::move(command)),
      child_({.arguments = {"/bin/sh", "-c", command_},
              .time_limit = time_limit,
              .on_error_line = forward_error_line}) {}

std::string Connection::exchange(const std::string& request) const {
  const std::lock_guard lock(mutex_);
  if (!end_) {
    if (auto line = child_.write(request + "\n") ? child_.read_line() : std::nullopt) return *std::move(line);
    end_ = child_.finish();
  }
  if (end_->timed_out)
    fail(end_->outcome(), "it must flush each answer; `--adapter-timeout` gives it longer");
  fail(fmt::format("{} before it answered", end_->outcome()));
}

Answer Connection::ask(const std::string& request) const {
  const std::string line = exchange(request);
  std::optional<Answer> answer = read_answer(line);
  if (!answer) {
    fail(fmt::format("answered `{}`, which is no JSON object", first_code_points(line, 80)),
         "it must print all else to standard error");
  }
  if (answer->strings.contains("error")) fail(fmt::format("failed: {}", answer->strings["error"]));
  return *std::move(answer);
}

std::vector<std::string> Connection::take_list(Answer& answer, std::string_view name,
                                               std::optional<std::size_t> size) const {
  const auto found = answer.lists.find(name);
  if (found == answer.lists.end()) fail(fmt::format("answered without the list `{}`", name));
  if (size && found->second.size() != *size) {
    fail(fmt::format("gave {} `{}` where {} were asked for", found->second.size(), name, *size));
  }
  return std::move(found->second);
}

void Connection::fail(std::string_view did, std::string help) const {
  throw Error(fmt::format("the adapter `{}` {}", command_, did), std::move(help));
}

}  // namespace seamlint::outside
