#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "adapters/core/repo/repo.h"

// The imports of a JavaScript, TypeScript, Go or Rust file as they are written. Nothing is resolved here.
namespace seamlint::imports {

/// `statement` is `import`, `export from` and a Rust path; `dynamic` is `import()` and `require.resolve`;
/// `module` is Rust's `mod`; `embed` is `include_str!` and its like.
enum class Form : std::uint8_t { statement, require, dynamic, module, embed };

std::string_view name_of(Form form);

struct WrittenImport {
  Span span;
  /// For a `mod`, its file without an ending, or its `#[path]`, below the inline modules around it.
  std::string specifier;
  Form form = Form::statement;
  /// In a function, a branch or a `try`; in Rust, only for tests or documentation.
  bool is_guarded = false;
  bool is_in_try = false;
  bool is_marked_as_type = false;

  auto fields() { return std::tie(span, specifier, form, is_guarded, is_in_try, is_marked_as_type); }
};

struct WrittenImports {
  /// A Rust file has each first part of a path once.
  std::vector<WrittenImport> all;
  /// The names after `declare module`.
  std::vector<std::string> declared_modules;
  /// The name in Go's `package` clause.
  std::string go_package;
  /// Whether it cannot be read, or pulls in Rust code that a build script writes.
  bool has_unseen_code = false;

  auto fields() { return std::tie(all, declared_modules, go_package, has_unseen_code); }
};

/// JavaScript or TypeScript, also as a Vue, Svelte or Astro component.
bool is_script(std::string_view path);
/// The parts of a script's file that are code.
std::vector<std::string_view> code_of_script(const Source& source);

/// Cached by content. Empty for a file of another language.
const WrittenImports& written_imports(const File& file);

WrittenImports scan_script(const Source& source);
WrittenImports scan_go(const Source& source);
WrittenImports scan_rust(const Source& source);

}  // namespace seamlint::imports
