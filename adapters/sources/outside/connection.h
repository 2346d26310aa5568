#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/process.h"

namespace seamlint::outside {

/// One answer of an adapter. Its values are JSON text, and only strings are decoded.
struct Answer {
  std::map<std::string, std::vector<std::string>, std::less<>> lists;
  std::map<std::string, std::map<std::string, std::string>, std::less<>> objects;
  std::map<std::string, std::string, std::less<>> strings;
  std::map<std::string, bool, std::less<>> flags;

  bool is_set(const std::string& flag) const { return flags.contains(flag) && flags.at(flag); }
};

/// A running adapter, which answers each line of JSON with one.
class Connection {
 public:
  /// `command` is a line of shell that the user typed.
  Connection(std::string command, std::chrono::seconds time_limit);

  /// Throws `Error` if the adapter ends, hangs, says that it failed, or answers with no JSON object.
  Answer ask(const std::string& request) const;

  /// The list of that name, which must have `size` items if that is given.
  std::vector<std::string> take_list(Answer& answer, std::string_view name,
                                     std::optional<std::size_t> size = {}) const;

  /// Throws the `Error` that says that this adapter `did` something.
  [[noreturn]] void fail(std::string_view did, std::string help = {}) const;

  const std::string& command() const { return command_; }

 private:
  std::string exchange(const std::string& request) const;

  std::string command_;
  mutable std::mutex mutex_;
  mutable ChildProcess child_;
  /// Set once it has ended.
  mutable std::optional<ProcessResult> end_;
};

}  // namespace seamlint::outside
