#include "cli/driver/rows.h"

#include <algorithm>

#include "base/json_writer.h"
#include "base/text.h"
#include "cli/driver/console.h"

namespace seamlint::driver {
namespace {

std::string csv_cell(const engine::Value& value) {
  using Kind = engine::Value::Kind;
  std::string text = value.kind() == Kind::list ? value.json() : value.text();
  if (value.kind() != Kind::string && value.kind() != Kind::scalar && value.kind() != Kind::list) return text;

  // A spreadsheet takes such a cell for a formula, quoted or not.
  if (!trim(text).empty() && contains("=+-@", trim(text).substr(0, 1))) text.insert(0, "'");
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(printable_line(line));
  text = join(lines, "\n");
  return text.find_first_of(",;\"\n") == std::string::npos
             ? text
             : fmt::format("\"{}\"", replace_all(text, "\"", "\"\""));
}

}  // namespace

RowPrinter::RowPrinter(std::string format, std::span<const engine::Column> columns)
    : format_(std::move(format)) {
  for (const engine::Column& column : columns) {
    names_.push_back(column.name);
    keys_.push_back(json_quote(column.name) + ":");
  }
  if (format_ == "csv") print_out(join(names_, ",") + "\n");
}

std::string RowPrinter::json_object(std::span<const engine::Value> row) const {
  std::string object = "{";
  for (std::size_t i = 0; i < row.size(); ++i)
    object.append(i == 0 ? "" : ",").append(keys_[i]).append(row[i].json());
  return object + "}";
}

void RowPrinter::add(std::span<const engine::Value> row) {
  ++count_;
  if (format_ == "json") return print_out((count_ == 1 ? "[\n  " : ",\n  ") + json_object(row));
  if (format_ == "jsonl") return print_out(json_object(row) + "\n");

  std::vector<std::string> cells;
  for (const engine::Value& value : row)
    cells.push_back(format_ == "csv" ? csv_cell(value) : printable(value.text()));
  if (format_ == "csv") return print_out(join(cells, ",") + "\n");
  if (!cells.empty()) cells[0] = printable_line(cells[0]);
  table_.push_back(std::move(cells));
}

void RowPrinter::finish() {
  if (format_ == "json") print_out(count_ == 0 ? "[]\n" : "\n]\n");
  if (format_ != "table") return;
  table_.insert(table_.begin(), names_);
  print_out(aligned(table_, " | "));
  flush_out();
  print_error(plural(count_, "row") + "\n");
}

std::string aligned(const std::vector<std::vector<std::string>>& rows, std::string_view separator) {
  // One long cell is not worth padding every other row for.
  constexpr std::size_t widest_column = 80;
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::clamp(display_width(row[i]), widths[i], widest_column);
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      text.append(row[i])
          .append(widths[i] - std::min(widths[i], display_width(row[i])), ' ')
          .append(separator);
    }
    text.append(row.empty() ? "" : row.back()).append("\n");
  }
  return text;
}

}  // namespace seamlint::driver
