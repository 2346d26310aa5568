#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Help with writing a lint. Each gives the JSON of an answer for an offset in the lint's text.
namespace seamlint::editor {

std::string query_completions(std::string_view text, std::size_t offset);
std::string query_hover(std::string_view text, std::size_t offset);

}  // namespace seamlint::editor
