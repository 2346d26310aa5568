#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/query.h"

namespace seamlint::driver {

/// Prints a query's rows as `table`, `json`, `jsonl` or `csv`. All but a table stream.
class RowPrinter {
 public:
  RowPrinter(std::string format, std::span<const engine::Column> columns);

  void add(std::span<const engine::Value> row);
  void finish();
  std::size_t count() const { return count_; }

 private:
  std::string json_object(std::span<const engine::Value> row) const;

  std::string format_;
  std::vector<std::string> names_;
  /// Each name as JSON, with its colon.
  std::vector<std::string> keys_;
  std::vector<std::vector<std::string>> table_;
  std::size_t count_ = 0;
};

/// Lines with their cells in aligned columns.
std::string aligned(const std::vector<std::vector<std::string>>& rows, std::string_view separator = "  ");

}  // namespace seamlint::driver
