#pragma once

#include <span>
#include <string>
#include <string_view>

#include "adapters/core/repo/repo.h"
#include "base/excerpt.h"

// Reports end up in public logs, so they never show the value of a variable from an env file or a Secret.
namespace seamlint {

/// `.env`, `.env.local`, `api.env`, `env.example` and the like.
bool has_env_file_name(std::string_view path);
/// Says that a tool reads variables from this file, whatever its name.
void note_env_file(const File& file);
bool is_env_file(const Source& source);

/// As `Excerpt::of`, with `***` for each value of an env file, a Secret or a `secretGenerator`.
Excerpt excerpt_without_secrets(Span span);

/// A text about some places, with `${NAME}` for each value of an env file that their files do not spell too.
std::string without_secrets(std::string text, std::span<const Span> places, const Repo& repo);

}  // namespace seamlint
