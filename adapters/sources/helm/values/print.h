#pragma once

#include <span>
#include <string>

#include "adapters/sources/helm/values/value.h"

// Values as text: as Go's `fmt` prints them, as JSON and as YAML.
namespace seamlint::helm {

/// As `%v`: 1000000 is `1e+06`.
std::string real_text(double value);
/// As JSON has it: 1000000 stays so.
std::string json_real_text(double value);
/// A run for the text of a scalar.
Run run_for(const Value& value);

/// As `%v`.
void print(Heap& heap, const Value& value, TextBuilder& out);
const Text& text_of(Heap& heap, const Value& value);
/// As `%q`.
void print_quoted(const Text& text, TextBuilder& out);
/// As `fmt.Sprintf`.
void print_formatted(Heap& heap, const Text& format, std::span<const Value> arguments, TextBuilder& out);

struct JsonStyle {
  bool is_indented = false;
  bool escapes_html = true;
};

void print_json(Heap& heap, const Value& value, JsonStyle style, TextBuilder& out);

/// `toYaml` folds long lines, and `toYamlPretty` indents lists.
enum class YamlStyle : std::uint8_t { folded, pretty };

void print_yaml(Heap& heap, const Value& value, YamlStyle style, TextBuilder& out);

}  // namespace seamlint::helm
